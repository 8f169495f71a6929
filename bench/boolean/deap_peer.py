"""The 11-multiplexer in DEAP, used as its manual teaches: each tree is compiled, and called on every row.

Arguments: selection, population, generations. Prints JSON.
"""
import json
import operator
import random
import sys
import time

from deap import algorithms, base, creator, gp, tools

selection = sys.argv[1]
population_size, generations = map(int, sys.argv[2:])
by_row = selection == "lexicase"

ROWS = [[row >> bit & 1 for bit in range(11)] for row in range(2**11)]
WANTED = [row[3 + row[0] + 2 * row[1] + 4 * row[2]] for row in ROWS]

gates = gp.PrimitiveSet("multiplexer", 11)
gates.addPrimitive(operator.and_, 2)
gates.addPrimitive(operator.or_, 2)
gates.addPrimitive(operator.not_, 1)
gates.addPrimitive(lambda condition, then, otherwise: then if condition else otherwise, 3, name="choose")
sizes = []


def evaluate(tree):
    sizes.append(len(tree))
    formula = gp.compile(tree, gates)
    right = [formula(*row) == wanted for row, wanted in zip(ROWS, WANTED)]
    return right if by_row else (sum(right),)


creator.create("RightRows", base.Fitness, weights=(1.0,) * (len(ROWS) if by_row else 1))
creator.create("Tree", gp.PrimitiveTree, fitness=creator.RightRows)
toolbox = base.Toolbox()
toolbox.register("evaluate", evaluate)
toolbox.register("mate", gp.cxOnePoint)
toolbox.register("mutate", gp.mutNodeReplacement, pset=gates)
if by_row:
    toolbox.register("select", tools.selLexicase)
else:
    toolbox.register("select", tools.selTournament, tournsize=7)

random.seed(1)
started = time.process_time()
population = [creator.Tree(gp.genFull(gates, 2, 4)) for _ in range(population_size)]
algorithms.eaSimple(population, toolbox, 0.7, 0.3, generations, verbose=False)
seconds = time.process_time() - started
# DEAP does not score an unchanged child again; those count for it all the same.
print(json.dumps({"rate": population_size * (generations + 1) / seconds, "nodes": sum(sizes) / len(sizes)}))
