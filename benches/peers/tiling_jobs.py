"""Tilings and labellings, and their peers. `tiling_jobs.py JOB N [shuffled | in_rows]` prints a count.

The seconds spent, with the stating of the problem but without the imports, go to standard error.
"""

import importlib
import random
import sys
import time
from collections.abc import Hashable
from itertools import product
from typing import Any

import playcount as pc

Cell = tuple[int, ...]
# The module that each peer needs.
PEERS = {"graphillion_matchings": "graphillion", "xcover_pentominoes": "xcover", "ganak": "pyganak"}


def square(n: int) -> list[Cell]:
    cells: list[Cell] = list(product(range(n), repeat=2))
    if "shuffled" in sys.argv:
        random.Random(n).shuffle(cells)
    return cells


def pieces(n: int, size: int) -> list[tuple[Cell, ...]]:
    return pc.placements(square(n), pc.polyominoes(size))


def neighbourhoods(n: int) -> list[list[Cell]]:
    sides = ((0, 0), (0, 1), (1, 0), (0, -1), (-1, 0))
    around = ([(r + a, c + b) for a, b in sides] for r, c in square(n))
    return [[it for it in near if min(it) >= 0 and max(it) < n] for near in around]


def puzzle(rows: int) -> list[list[Hashable]]:
    """Each placement of a pentomino on a board of 60 cells, with a letter for its kind."""
    kinds = sorted({tuple(pc.orientations(it)) for it in pc.polyominoes(5)})
    board = list(product(range(rows), range(60 // rows)))
    named = zip("abcdefghijkl", kinds, strict=True)
    return [[name, *it] for name, shapes in named for it in pc.placements(board, shapes)]


def independent(n: int) -> int:
    rules = [(pair, lambda a, b: a + b < 2) for pair in pieces(n, 2)]
    return pc.count(pc.Labellings(square(n), range(2), rules))


def matchings(n: int) -> int:
    in_rows = "in_rows" in sys.argv
    return pc.count(pc.Tilings(square(n), pieces(n, 2), square(n), keep_order=in_rows))


def dominating(n: int) -> int:
    rules = [(near, pc.Total(at_least=1)) for near in neighbourhoods(n)]
    return pc.count(pc.Labellings(square(n), range(2), rules))


def tetrominoes(n: int) -> int:
    return pc.count(pc.Tilings(square(n), pieces(n, 4)))


def pentominoes(rows: int) -> int:
    laid = puzzle(rows)
    return pc.count(pc.Tilings(list(dict.fromkeys(it for piece in laid for it in piece)), laid))


def graphillion_matchings(n: int, graphillion: Any) -> Any:
    graphillion.GraphSet.set_universe(pieces(n, 2))
    return graphillion.GraphSet.matchings().len()


def xcover_pentominoes(rows: int, xcover: Any) -> int:
    return sum(1 for _ in xcover.covers([list(map(str, piece)) for piece in puzzle(rows)]))


def ganak(n: int, pyganak: Any) -> Any:
    counter = pyganak.Counter()
    for near in neighbourhoods(n):
        counter.add_clause([r * n + c + 1 for r, c in near])
    return counter.count()


if __name__ == "__main__":
    modules = [importlib.import_module(PEERS[sys.argv[1]])] if sys.argv[1] in PEERS else []
    if sys.argv[1] == "xcover_pentominoes":
        list(modules[0].covers([["a", "b"], ["a"], ["b"]]))  # Has numba compile it.
    started = time.perf_counter()
    print(pc.to_decimal(globals()[sys.argv[1]](int(sys.argv[2]), *modules)), flush=True)
    print(time.perf_counter() - started, file=sys.stderr)
