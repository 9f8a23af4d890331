"""A false `canonical` or `components` is found without a call of `check_laws`."""

from typing import Any

import pytest
from support import Heaps, each_heap, in_order, splits, steps

import playcount as pc

Cells = frozenset[tuple[int, int]]
Board = tuple[Cells, bool]


def place_a_domino(board: Board) -> list[Board]:
    cells, is_upright = board
    pairs = ({(r, c), (r + is_upright, c + (not is_upright))} for r, c in sorted(cells))
    return [(cells - pair, not is_upright) for pair in pairs if pair <= cells]


def regions(board: Board) -> list[Board]:
    rest, found = set(board[0]), []
    while rest:
        region = [rest.pop()]
        for r, c in region:
            near = rest & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}
            rest -= near
            region += near
        found.append((frozenset(region), board[1]))
    return found


def domineering(rows: int, columns: int, **facts: Any) -> pc.Game[Board]:
    cells = frozenset((r, c) for r in range(rows) for c in range(columns))
    return pc.Game((cells, False), place_a_domino, **facts)


@pytest.mark.parametrize("question", [pc.count, pc.count_by_length, pc.nim_value, pc.sample])
@pytest.mark.parametrize("size", [(2, 5), (3, 4), (4, 4), (7, 7)])
def test_regions_are_no_components_if_the_turn_is_in_the_state(question: Any, size: Any) -> None:
    with pytest.raises(pc.BrokenLawError, match="partisan=True"):
        question(domineering(*size, components=regions))


FALSE = [
    pc.Game(7, steps, canonical=lambda n: n % 3),
    pc.Game(30_000, steps, canonical=lambda n: n % 3),
    pc.Game(40, steps, canonical=lambda n: n - n % 2),
    pc.Game(5, steps, canonical=lambda n: n + 100),
    pc.Game[Heaps]((20,), splits, canonical=lambda heaps: tuple(sorted(set(heaps)))),
    pc.Game[Heaps]((30,), splits, components=lambda heaps: set(each_heap(heaps))),
    pc.Game[Heaps]((30,), splits, components=lambda heaps: each_heap(heaps)[:1]),
]


@pytest.mark.parametrize("game", FALSE)
def test_false_facts_are_refused(game: Any) -> None:
    with pytest.raises(pc.BrokenLawError, match="`canonical`|`components`"):
        pc.count(game)


def test_a_form_must_keep_the_endings() -> None:
    game = pc.Game(
        3,
        lambda n: [n - 1, n - 2] if n > 0 else [],
        lambda n: max(n, 0),
        ending=lambda n: "draw" if n else "loss",
    )
    with pytest.raises(pc.BrokenLawError, match="won, drawn and lost"):
        pc.count_by_outcome(game)


def test_a_form_is_tried_only_by_a_question_that_uses_it() -> None:
    game = pc.Game(7, steps, canonical=lambda n: n % 3)
    assert sum(pc.paths(game, goal=[0])) == len(list(pc.list(game))) == 21
    with pytest.raises(pc.BrokenLawError):
        pc.paths(game, canonical=True)


def test_the_rules_need_not_work_past_the_last_move_that_is_asked_for() -> None:
    def walk(state: tuple[int, int]) -> list[tuple[int, int]]:
        moves, height = state
        assert moves <= 6
        return [(moves + 1, height + 1), (moves + 1, height - 1)]

    game = pc.Game((0, 0), walk, lambda state: (state[0], abs(state[1])))
    assert pc.paths(game, to=6, canonical=True)[-1] == pc.census(game, 6, canonical=True)[-1].paths
    assert pc.distances(game, to=6, canonical=True)[-1] == 4


def test_the_checks_of_a_long_question_add_a_few_percent_to_its_calls() -> None:
    given = 0

    def counted(heaps: Heaps) -> list[Heaps]:
        nonlocal given
        after = list(splits(heaps))
        given += len(after)
        return after

    def merged(heaps: Heaps) -> Heaps:
        return in_order(tuple(heap for heap in heaps if heap > 2))

    layers = pc.census(pc.Game[Heaps]((38,), lambda heaps: map(merged, counted(heaps))))
    unchecked, given = given, 0
    assert pc.census(pc.Game[Heaps]((38,), counted, merged), canonical=True) == layers
    assert 50_000 < unchecked < given < 1.05 * unchecked
