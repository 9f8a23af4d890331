"""The functions that come with a question: labels, tests and folds."""

from collections import Counter
from typing import Any

import pytest

import playcount as pc

# Walk outwards from 0 until 3 or -3. A mirror image has the same game tree, but other ends.
WALK = pc.Game(
    0, lambda n: [] if abs(n) == 3 else [n + 1] if n > 0 else [n - 1] if n else [1, -1], abs
)

HEAP = pc.TokenGame(
    {"heap": 5},
    [
        {"name": "two", "take": {"heap": 2}, "weight": 3, "statistic": 1},
        {"name": ("two", "again"), "take": {"heap": 2}, "weight": 4},
        {"name": 3, "take": {"heap": 3}, "weight": 10, "statistic": 5},
    ],
)


def test_a_function_meets_the_canonical_form_only_on_request() -> None:
    assert pc.count_by_end(WALK, int) == {3: 1, -3: 1}
    assert pc.count_by_end(WALK, int, canonical=True) == {3: 2}
    left = pc.solutions(WALK, lambda end: end < 0)
    assert left and list(pc.list(left)) == [[-1, -2, -3]]
    far = pc.solutions(WALK, lambda end: abs(end) == 3, canonical=True)
    assert far and list(pc.list(far)) == [[1, 2, 3], [-1, -2, -3]]

    def least(state: int, after: list[int]) -> int:
        return min([state, *after])

    assert (pc.fold(WALK, least), pc.fold(WALK, least, add=min)) == (-3, -3)
    assert pc.fold(WALK, least, canonical=True) == 0
    assert pc.fold(WALK, least, add=min, canonical=True) == 0


def test_the_solutions_of_a_token_game_keep_its_moves() -> None:
    solved = pc.solutions(HEAP, lambda end: end["heap"] == 0)
    assert solved and solved != HEAP
    plays = [play for play in pc.list(HEAP) if pc.replay(HEAP, play)["heap"] == 0]
    assert list(pc.list(solved)) == plays
    assert plays[1] == [("two", "again"), 3]
    assert [pc.rank(solved, play) for play in plays] == [0, 1, 2, 3]
    assert pc.unrank(solved, 2) == plays[2]
    assert pc.paths(solved) == [{0: 1}, {0: 4, 1: 3, 5: 10}, {5: 80, 6: 60}]
    goals: list[Any] = [{"at_most": {"heap": 0}}, [{"heap": 0}, {"heap": 1}]]
    for goal in goals:
        assert pc.paths(solved, goal=goal) == [{}, {}, {5: 80, 6: 60}]
    assert pc.count_by_end(solved, lambda end: end["heap"]) == Counter({0: 4})
    with pytest.raises(pc.IllegalMoveError, match="no solution"):
        pc.rank(solved, ["two", "two"])


def test_the_solutions_of_a_token_game_are_not_taken_for_the_whole_game(tmp_path: Any) -> None:
    solved = pc.solutions(HEAP, lambda end: end["heap"] == 0)
    assert solved and pc.count(solved.at({"heap": 3})) == 1
    assert pc.solutions(solved, lambda end: end["heap"] == 1) is None
    again = pc.solutions(solved, lambda _: True)
    assert again and (pc.count(again), pc.count(HEAP)) == (4, 8)
    with pytest.raises(pc.OutOfRangeError):
        pc.count(solved.at({"heap": 1}))
    with pytest.raises(pc.UnsupportedError):
        solved.to_json()
    with pytest.raises(pc.UnsupportedError):
        pc.count(solved, work_dir=tmp_path)


def test_a_partisan_game_is_not_counted_by_its_regions() -> None:
    State = tuple[int, bool]

    def lay(state: State) -> list[State]:
        free, upright = state
        dominoes = ((0x101 if upright else 3) << at for at in range(16))
        return [(free ^ it, not upright) for it in dominoes if free & it == it]

    def regions(state: State) -> list[State]:
        free, upright = state
        region, before = free & -free, 0
        while region != before:
            before = region
            region |= (region << 1 | region >> 1 | region << 8 | region >> 8) & free
        return [(it, upright) for it in (region, free ^ region) if it]

    game = pc.Game[State]((0x1F1F, False), lay, components=regions, partisan=True)
    assert pc.count(game) == len(list(pc.list(game))) == 96


def test_a_fold_stops_on_components_that_never_end() -> None:
    game = pc.Game(1, lambda _: [0], components=lambda n: [n + 1, n + 2])
    with pytest.raises((pc.MemoryLimitError, pc.BrokenLawError)):
        pc.fold(game, lambda _, after: len(after), add=max, memory=10**6)
