"""The peers in Python. `python_peers.py NAME N` prints an answer, as playcount would.

The seconds spent, without the interpreter's start, go to standard error.
"""

import sys
import time
from collections.abc import Callable, Iterator
from functools import cache

import gmpy2  # type: ignore[import-untyped]
from gmpy2 import mpz

Play = tuple[tuple[int, int], ...]


def bars(rows: int, columns: int) -> dict[tuple[int, int], mpz]:
    """The chocolate recurrence, bottom-up, with both symmetries and stepped binomials."""
    plays = {(1, 1): mpz(1)}

    def across(length: int, width: int) -> mpz:
        moves, total = length * width - 2, mpz(0)
        binomial = gmpy2.comb(moves, width - 1) if length > 1 else mpz(0)
        for i in range(1, length // 2 + 1):
            term = binomial * (plays[i, width] * plays[length - i, width])
            total += term if 2 * i == length else 2 * term
            if 2 * (i + 1) <= length:
                above = falling(moves - i * width + 1, width)
                below = falling((i + 1) * width - 1, width)
                binomial = gmpy2.divexact(binomial * above, below)
        return total

    for m in range(1, rows + 1):
        for n in range(max(m, 2), columns + 1):
            total = 2 * across(m, n) if m == n else across(m, n) + across(n, m)
            plays[m, n] = plays[n, m] = total
    return plays


def falling(top: int, factors: int) -> mpz | int:
    if factors <= 2:
        return top if factors == 1 else top * (top - 1)
    return gmpy2.comb(top, factors) * gmpy2.fac(factors)


def chocolate(n: int) -> None:
    print(bars(n, n)[n, n])


def chocolate_squares(last: int) -> None:
    plays = bars(last, last)
    for n in range(last + 1):
        print(n, plays.get((n, n), 1))


def chocolate_two_rows(last: int) -> None:
    plays = bars(2, last)
    for n in range(last + 1):
        print(n, plays.get((2, n), 1))


def sprouts(n: int) -> None:
    print(mpz(n) ** (n - 2))


def merge(n: int) -> None:
    print((gmpy2.fac(n - 1) ** 2 * n) >> (n - 1))


def catalan(n: int) -> None:
    print(gmpy2.divexact(gmpy2.comb(2 * n, n), n + 1))


def catalan_table(last: int) -> None:
    term = mpz(1)
    for n in range(last + 1):
        print(n, term)
        term = gmpy2.divexact(term * (4 * n + 2), n + 2)


def merge_table(last: int) -> None:
    term = mpz(1)
    for n in range(1, last + 1):
        print(n, term)
        term *= n * (n + 1) // 2


def piles(n: int) -> None:
    @cache
    def plays(sizes: tuple[int, ...]) -> int:
        total = 0
        for place, size in enumerate(sizes):
            if place and sizes[place - 1] == size:
                continue
            rest = sizes[:place] + sizes[place + 1 :]
            total += plays(tuple(sorted((*rest, size - 1))) if size > 2 else rest)
            for part in range(2, size // 2 + 1):
                total += plays(tuple(sorted((*rest, part, size - part))))
        return total or 1

    print(plays((n,)))


def list_sprouts(n: int) -> None:
    def plays(regions: tuple[tuple[int, ...], ...], before: Play) -> Iterator[Play]:
        if not regions:
            yield before
        for place, ends in enumerate(regions):
            rest = regions[:place] + regions[place + 1 :]
            for i in range(len(ends) - 1):
                for j in range(i + 1, len(ends)):
                    after = rest
                    if j - i > 1:
                        after += (ends[i:j],)
                    if len(ends) - j + i > 1:
                        after += (ends[:i] + ends[j:],)
                    yield from plays(after, (*before, (ends[i], ends[j])))

    total = ending_at_one = 0
    for play in plays((tuple(range(1, n + 1)),), ()):
        total += 1
        ending_at_one += play[-1][0] == 1
    print(f"{total} plays, {ending_at_one} of them with end 1 in the last move")


def own_game(n: int) -> None:
    @cache
    def plays(items: tuple[int, ...]) -> int:
        total = 0
        for i in range(n - 1):
            if items[i] > items[i + 1]:
                total += plays(items[:i] + (items[i + 1], items[i]) + items[i + 2 :])
        return total or 1

    print(plays(tuple(range(n, 0, -1))))


if __name__ == "__main__":
    peer: Callable[[int], None] = globals()[sys.argv[1]]
    started = time.perf_counter()
    peer(int(sys.argv[2]))
    sys.stdout.flush()
    print(time.perf_counter() - started, file=sys.stderr)
