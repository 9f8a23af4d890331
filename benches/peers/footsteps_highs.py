"""Solve FootSteps on 7 cells by backward induction, with SciPy's HiGHS.

Usage: footsteps_highs.py COUNTERS

Prints the value with the ball at +1 and that many counters each. Of a state and
its mirror image only one is solved, and only a state with no saddle point gets a
linear program.
"""

import sys
import time

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linprog  # type: ignore[import-untyped, unused-ignore]

REACH = 3

Floats = NDArray[np.float64]


def game_value(payoffs: Floats) -> float:
    """The value of a matrix game for the row player."""
    floor = float(payoffs.min(axis=1).max())
    ceiling = float(payoffs.max(axis=0).min())
    if ceiling - floor <= 1e-12:
        return floor
    # With positive payoffs, the largest sum of q >= 0 with Mq <= 1 is 1 / value.
    rows, columns = payoffs.shape
    result = linprog(-np.ones(columns), A_ub=payoffs + 2.0, b_ub=np.ones(rows), method="highs")
    if not result.success or result.fun is None:
        raise RuntimeError(result.message)
    return -1.0 / result.fun - 2.0


def solve(counters: int) -> Floats:
    """Every state's value, by the ball's cell and the two purses."""
    values = np.zeros((2 * REACH + 1, counters + 1, counters + 1))
    values[0], values[-1] = -1.0, 1.0
    for first in range(1, counters + 1):
        own = np.arange(1, first + 1)[:, np.newaxis]
        for second in range(first + 1):
            other = np.arange(min(second, 1), second + 1)[np.newaxis, :]
            step = np.sign(own - other)
            # With equal purses the middle is worth 0, and the two sides are mirrors.
            for cell in range(REACH + 1 if first == second else 1, 2 * REACH):
                value = game_value(values[cell + step, first - own, second - other])
                values[cell, first, second] = value
                values[2 * REACH - cell, second, first] = -value
    return values


def main() -> None:
    if len(sys.argv) != 2 or not sys.argv[1].isdecimal():
        sys.exit("usage: footsteps_highs.py COUNTERS")
    counters = int(sys.argv[1])
    started = time.perf_counter()
    print(f"{solve(counters)[REACH + 1, counters, counters]:.8f}")
    print(time.perf_counter() - started, file=sys.stderr)


if __name__ == "__main__":
    main()
