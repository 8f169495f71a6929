"""Textbook GP in DEAP. Arguments: population, generations, target, numbers. Prints evaluations a second."""
import math
import random
import sys
import time

from deap import algorithms, base, creator, gp, tools

population_size, generations, target, *numbers = map(int, sys.argv[1:])


def legal(value):
    if value < 1 or value != int(value):
        raise ArithmeticError
    return value


STEPS = {
    "add": lambda a, b: a + b,
    "sub": lambda a, b: legal(a - b),
    "mul": lambda a, b: a * b,
    "div": lambda a, b: legal(a / b),
}
primitives = gp.PrimitiveSet("round", 0)
for name, step in STEPS.items():
    primitives.addPrimitive(step, 2, name=name)
for number in numbers:
    primitives.addTerminal(number)
tiles = primitives.terminals[object]


def evaluate(tree):
    """Repairs doubled numbers, then scores on a stack, which is faster than gp.compile."""
    present = {node.name for node in tree}
    spare = [tile for tile in tiles if tile.name not in present]
    seen = set()
    for index, node in enumerate(tree):
        if node.arity == 0 and node.name in seen:
            if not spare:
                return math.inf, len(tree)
            tree[index] = spare.pop(random.randrange(len(spare)))
        seen.add(node.name)
    stack = []
    try:
        for node in reversed(tree):
            stack.append(STEPS[node.name](stack.pop(), stack.pop()) if node.arity else node.value)
    except ArithmeticError:
        return math.inf, len(tree)
    return abs(stack[0] - target), len(tree)


creator.create("Cost", base.Fitness, weights=(-1.0, -1.0))
creator.create("Tree", gp.PrimitiveTree, fitness=creator.Cost)
toolbox = base.Toolbox()
toolbox.register("select", tools.selTournament, tournsize=3)
toolbox.register("mate", gp.cxOnePoint)
toolbox.register("mutate", gp.mutNodeReplacement, pset=primitives)
toolbox.decorate("mate", gp.staticLimit(len, 2 * len(numbers) - 1))
toolbox.register("evaluate", evaluate)

started = time.process_time()
population = [creator.Tree(gp.genHalfAndHalf(primitives, 0, 2)) for _ in range(population_size)]
algorithms.eaSimple(population, toolbox, 0.7, 0.3, generations, verbose=False)
# DEAP does not score an unchanged child again; those count for it all the same.
print(population_size * (generations + 1) / (time.process_time() - started))
