"""Reads one formula a line, and prints the seconds that it takes to centre the cart from each start."""
import json
import sys

STARTS = [(x, v) for x in (-0.7, -0.3, 0.3, 0.7) for v in (-0.5, 0.5)]
STEP, MOST_STEPS, MASS = 0.02, 500, 2


def seconds(control, x, v):
    for step in range(MOST_STEPS):
        if x * x + v * v < 0.05**2:
            return step * STEP
        force = 1 if control(x, v) > 0 else -1
        x, v = x + STEP * v, v + STEP * force / MASS
    return MOST_STEPS * STEP


# The loop ends, and the process with it, when the run's side of the pipe closes.
for line in sys.stdin:
    control = eval(f"lambda x, v: {line}")
    print(json.dumps([seconds(control, x, v) for x, v in STARTS]), flush=True)
