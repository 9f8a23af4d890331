"""Games whose structure the library finds, and tables, from Python. `residual_jobs.py JOB N` prints a number.

The seconds spent, without the imports, go to standard error.
"""

import functools
import itertools
import random
import sys
import time
from collections.abc import Callable
from typing import Any

import playcount as pc

Job = Callable[[], int]


def cram(rows: int, columns: int) -> Job:
    cells = {(r, c): 1 for r in range(rows) for c in range(columns)}
    pairs = [(a, b) for a in cells for b in ((a[0], a[1] + 1), (a[0] + 1, a[1])) if b in cells]
    game = pc.TokenGame(cells, [{"take": {a: 1, b: 1}} for a, b in pairs])
    return lambda: pc.nim_value(game)


def node_kayles(rows: int, columns: int, clash: Callable[[int, int], bool]) -> Job:
    cells = list(itertools.product(range(rows), range(columns)))
    near = {v: [w for w in cells if clash(abs(v[0] - w[0]), abs(v[1] - w[1]))] for v in cells}
    moves = [{"take": {v: 1}, "at_least": dict.fromkeys(near[v], 1)} for v in cells]
    game = pc.TokenGame(dict.fromkeys(cells, 1), moves)
    return lambda: pc.nim_value(game)


def kayles(rows: int, columns: int) -> Job:
    return node_kayles(rows, columns, lambda down, across: down + across == 1)


def queens(n: int) -> Job:
    return node_kayles(n, n, lambda down, across: 0 in (down, across, down - across))


def tree(n: int) -> Job:
    """The linear extensions of a random tree whose root comes first."""
    chance = random.Random(n)
    game = pc.TokenGame.linear_extensions(
        range(n), [(chance.randrange(it), it) for it in range(1, n)]
    )
    return lambda: pc.count(game)


def philosophers(n: int) -> Job:
    """The positions of dining philosophers who take either fork first."""
    moves: list[dict[str, Any]] = []
    for seat in range(n):
        thinks, eats, forks = ("thinks", seat), ("eats", seat), [seat, (seat + 1) % n]
        for hand, (first, second) in zip(("left", "right"), (forks, forks[::-1]), strict=True):
            moves.append({"take": {thinks: 1, first: 1}, "give": {(hand, seat): 1}})
            moves.append({"take": {(hand, seat): 1, second: 1}, "give": {eats: 1}})
        moves.append({"take": {eats: 1}, "give": dict.fromkeys([thinks, *forks], 1)})
    kinds = {"thinks": 1, "left": 0, "right": 0, "eats": 0}
    start: dict[Any, int] = {(kind, seat): it for seat in range(n) for kind, it in kinds.items()}
    game = pc.TokenGame(start | dict.fromkeys(range(n), 1), moves)
    return lambda: sum(pc.distances(game))


def bites(rows: tuple[int, ...]) -> list[tuple[int, ...]]:
    squares = ((r, c) for r, length in enumerate(rows) for c in range(length) if r or c)
    return [rows[:r] + tuple([min(it, c) for it in rows[r:]]) for r, c in squares]


def chomp_table(n: int) -> Job:
    """The sum of the nim-values of Chomp on three rows, of each length up to n."""
    game: pc.Game[tuple[int, ...]] = pc.Game((1, 1, 1), bites)
    return lambda: sum(pc.table(lambda it: game.at((it,) * 3), n, start=1, of="nim-value").values())


def chomp_cached(n: int) -> Job:
    @functools.cache
    def value(rows: tuple[int, ...]) -> int:
        values = set(map(value, bites(rows)))
        return next(it for it in itertools.count() if it not in values)

    return lambda: sum(value((it,) * 3) for it in range(1, n + 1))


if __name__ == "__main__":
    job: Job = globals()[sys.argv[1]](*map(int, sys.argv[2].split("x")))
    started = time.perf_counter()
    print(pc.to_decimal(job()), flush=True)
    print(time.perf_counter() - started, file=sys.stderr)
