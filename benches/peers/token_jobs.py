"""Rules as data, and compiled rules, from Python. `token_jobs.py JOB N` prints a count.

tuned.rs has the same games as Rust types. The seconds spent, without the imports and numba's
compiling, go to standard error.
"""

import itertools
import random
import runpy
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import playcount as pc

Job = Callable[[], int]
ROOM = 6 * 2**30


def counting(game: pc.TokenGame | pc.CompiledGame) -> Job:
    return lambda: pc.count(game, memory=ROOM)


def cram(rows: int, columns: int) -> Job:
    cells = {(r, c): 1 for r in range(rows) for c in range(columns)}
    pairs = [(a, b) for a in cells for b in ((a[0], a[1] + 1), (a[0] + 1, a[1])) if b in cells]
    return counting(pc.TokenGame(cells, [{"take": {a: 1, b: 1}} for a, b in pairs]))


def domino_strip(n: int) -> pc.TokenGame:
    """A cell at a time. A column's place holds a token if its next cell is covered."""
    moves: list[dict[str, Any]] = []
    for column in range(n):
        here, after = ("at", column), ("at", (column + 1) % n)
        moves.append({"take": {here: 1, column: 1}, "give": {after: 1}})
        moves.append({"take": {here: 1}, "give": {after: 1, column: 1}, "at_most": {column: 0}})
        if column + 1 < n:
            free = {column: 0, column + 1: 0}
            moves.append({"take": {here: 1}, "give": {after: 1, column + 1: 1}, "at_most": free})
    start = {place: 0 for column in range(n) for place in (("at", column), column)} | {("at", 0): 1}
    return pc.TokenGame(start, moves)


def dominoes(n: int) -> Job:
    game = domino_strip(n)
    return lambda: int(pc.paths(game, to=n * n, goal=[game.start], memory=ROOM)[-1])


def domino_sample(n: int) -> Job:
    """Draws a tiling, under the default limit on memory, and gives the number of them."""
    game = domino_strip(n)

    def job() -> int:
        tilings = pc.solutions(game, [game.start], moves=n * n)
        assert tilings
        plays = pc.count(tilings)
        assert pc.replay(game, pc.sample(tilings, 1)) == game.start
        return plays

    return job


def banded(n: int, is_pruned: int = 0) -> Job:
    """A154659: row i takes any free value within 10 of i. It gives the sum of the terms up to n."""
    moves: list[dict[str, Any]] = []
    for row in range(n):
        for value in range(max(row - 10, 0), min(row + 11, n)):
            last_chance: dict[Any, int] = (
                {row - 10: 0} if is_pruned and 0 <= row - 10 < value else {}
            )
            bounds = {"at_least": {"row": row}, "at_most": {"row": row, **last_chance}}
            moves.append({"take": {value: 1}, "give": {"row": 1}, **bounds})
    goal: list[dict[Any, int]]
    goal = [{"row": rows, **dict.fromkeys(range(rows, n), 1)} for rows in range(n + 1)]
    game = pc.TokenGame(goal[0], moves)
    return lambda: int(sum(pc.paths(game, goal=goal)))


def pentominoes(by_guess: int) -> Job:
    """The order of A174249's generating function: proved, or guessed from 985 terms."""
    example = Path(__file__).parents[2] / "python/examples/pentominoes.py"
    game = runpy.run_path(str(example))["pentomino_strip"]()

    def job() -> int:
        if not by_guess:
            return len(pc.generating_function(game, [0]).denominator) - 1
        guessed = pc.guess(pc.paths(game, 984, [0])).rational
        assert guessed
        return len(guessed.denominator) - 1

    return job


def box(*sides: int) -> Job:
    cells = list(itertools.product(*map(range, sides)))
    covers = [
        ((*cell[:axis], cell[axis] - 1, *cell[axis + 1 :]), cell)
        for cell in cells
        for axis in range(len(sides))
        if cell[axis]
    ]
    return counting(pc.TokenGame.linear_extensions(cells, covers))


def piles(n: int) -> Job:
    """A place for each size of pile."""
    moves = [
        {"take": {size: 1}, "give": {part: 1, size - part: 1 + (2 * part == size)}}
        for size in range(2, n + 1)
        for part in range(1, size // 2 + 1)
    ]
    return counting(pc.TokenGame({size: int(size == n) for size in range(1, n + 1)}, moves))


def sparse_poset(n: int, degree: int) -> Job:
    """Each pair is related with such a chance that an element has `degree` relations on average."""
    chance = random.Random(n)
    pairs = [it for it in itertools.combinations(range(n), 2) if chance.random() < degree / (n - 1)]
    return counting(pc.TokenGame.linear_extensions(range(n), pairs))


def numba_tableaux(n: int) -> Job:
    """A diagram is the steps of its border, as in tuned.rs."""
    from numba import cfunc  # type: ignore[import-not-found, unused-ignore]

    def take_a_corner(state: Any, out: Any, room: int) -> int:
        border, found = int(state[0]), 0
        corners = border >> 1 & ~border
        while corners:
            corner = corners & -corners
            corners ^= corner
            if found < room:
                out[found] = border ^ 3 * corner
            found += 1
        return found

    compiled = cfunc("int64(CPointer(uint64), CPointer(uint64), int64)")(take_a_corner)
    return counting(pc.CompiledGame((2**n - 1) << n, compiled))


if __name__ == "__main__":
    job: Job = globals()[sys.argv[1]](*map(int, sys.argv[2].split("x")))
    started = time.perf_counter()
    print(pc.to_decimal(job()), flush=True)
    print(time.perf_counter() - started, file=sys.stderr)
