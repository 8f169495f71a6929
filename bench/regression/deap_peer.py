"""Textbook symbolic regression in DEAP, scored with numpy. Reads the columns as JSON, the target last.
Arguments: `compile` or `stack`, population, generations, most nodes.
Prints nodes times rows a second, and the mean nodes scored."""
import json
import math
import random
import sys
import time

import numpy
from deap import algorithms, base, creator, gp, tools

method = sys.argv[1]
population_size, generations, max_size = map(int, sys.argv[2:])
*inputs, target = map(numpy.array, json.load(sys.stdin))
random.seed(1)
numpy.seterr(all="ignore")

primitives = gp.PrimitiveSet("formula", len(inputs))
for step in (numpy.add, numpy.subtract, numpy.multiply, numpy.divide):
    primitives.addPrimitive(step, 2, name=step.__name__)
sizes = []


def on_a_stack(tree):
    stack = []
    for node in reversed(tree):
        stack.append(primitives.context[node.name](stack.pop(), stack.pop()) if node.arity else columns[node.name])
    return stack[0]


def evaluate(tree):
    sizes.append(len(tree))
    gaps = (on_a_stack(tree) if method == "stack" else gp.compile(tree, primitives)(*inputs)) - target
    error = gaps.dot(gaps)
    return (error if math.isfinite(error) else math.inf,)


columns = dict(zip(primitives.arguments, inputs))
creator.create("Cost", base.Fitness, weights=(-1.0,))
creator.create("Tree", gp.PrimitiveTree, fitness=creator.Cost)
toolbox = base.Toolbox()
toolbox.register("select", tools.selTournament, tournsize=3)
toolbox.register("mate", gp.cxOnePoint)
toolbox.register("mutate", gp.mutNodeReplacement, pset=primitives)
toolbox.decorate("mate", gp.staticLimit(len, max_size))
toolbox.register("evaluate", evaluate)

started = time.process_time()
population = [creator.Tree(gp.genHalfAndHalf(primitives, 2, 4)) for _ in range(population_size)]
algorithms.eaSimple(population, toolbox, 0.7, 0.3, generations, verbose=False)
print(sum(sizes) * len(target) / (time.process_time() - started), sum(sizes) / len(sizes))
