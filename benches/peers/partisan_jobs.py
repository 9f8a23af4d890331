"""Domineering's value from Python. `partisan_jobs.py rules|tokens|pycgt ROWSxCOLUMNS`.

It prints the stops, mean and temperature. The seconds spent go to standard error.
"""

import sys
import time
from collections.abc import Callable
from fractions import Fraction
from importlib import import_module

import playcount as pc

# A board is its free squares, with a byte for each row.
MIRRORED = bytes(int(f"{row:08b}"[::-1], 2) for row in range(256))
FIRST_COLUMN = 0x0101010101010101


def lay(step: int) -> Callable[[int], list[int]]:
    def options(free: int) -> list[int]:
        after, starts = [], free & free >> step
        while starts:
            square = starts & -starts
            starts ^= square
            after.append(free ^ square ^ square << step)
        return after

    return options


def regions(free: int) -> list[int]:
    found = []
    while free:
        region, before = free & -free, 0
        while region != before:
            before = region
            region |= (region << 1 | region >> 1 | region << 8 | region >> 8) & free
        if region & region - 1:
            found.append(region)
        free ^= region
    return found


def in_corner(free: int) -> int:
    while not free & 0xFF:
        free >>= 8
    while not free & FIRST_COLUMN:
        free >>= 1
    return free


def least_image(free: int) -> int:
    if not free:
        return 0
    rows = in_corner(free).to_bytes(8, "little").rstrip(b"\0")
    mirrored = in_corner(int.from_bytes(rows.translate(MIRRORED), "little"))
    flipped = int.from_bytes(mirrored.to_bytes(len(rows), "little"), "big")
    return min(int.from_bytes(rows, "little"), int.from_bytes(rows, "big"), mirrored, flipped)


def numbers(game: pc.Partisan | pc.TokenGame) -> list[Fraction]:
    value = pc.value(game)
    return [value.stop("left"), value.stop("right"), value.mean, value.temperature]


def rules(rows: int, columns: int) -> list[Fraction]:
    board = sum((1 << columns) - 1 << 8 * row for row in range(rows))
    return numbers(pc.Partisan(board, lay(8), lay(1), least_image, regions))


def tokens(rows: int, columns: int) -> list[Fraction]:
    squares = {(row, column): 1 for row in range(rows) for column in range(columns)}
    moves = [
        {"take": {(row, column): 1, other: 1}, "side": side}
        for row, column in squares
        for other, side in [((row + 1, column), "left"), ((row, column + 1), "right")]
        if other in squares
    ]
    return numbers(pc.TokenGame(squares, moves))


def pycgt(rows: int, columns: int) -> list[Fraction]:
    cgt, domineering = import_module("pycgt"), import_module("pycgt.rulesets.domineering")
    value = domineering.rectangle(rows, columns)
    return [it(value) for it in (cgt.left_stop, cgt.right_stop, cgt.mean, cgt.temperature)]


if __name__ == "__main__":
    job: Callable[[int, int], list[Fraction]] = globals()[sys.argv[1]]
    started = time.perf_counter()
    print(*job(*map(int, sys.argv[2].split("x"))), flush=True)
    print(time.perf_counter() - started, file=sys.stderr)
