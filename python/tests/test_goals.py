"""Solutions with goals, generating functions, fractions and tuples of statistics."""

import logging
import pickle
import runpy
from collections import Counter
from fractions import Fraction
from itertools import product
from math import comb
from pathlib import Path
from typing import Any

import pytest
from support import ROOT, published

import playcount as pc

WALK = pc.Game(0, lambda height: [height + 1, height - 1] if height else [1])
UP, DOWN = {"give": {"h": 1}, "name": "up"}, {"take": {"h": 1}, "name": "down"}
TOKEN_WALK = pc.TokenGame({"h": 0}, [UP, DOWN])


def test_a174249_has_order_324() -> None:
    strip = runpy.run_path(str(ROOT / "python/examples/pentominoes.py"))["pentomino_strip"]()
    function, terms = pc.generating_function(strip, [0]), published("A174249")
    assert len(function.denominator) - 1 == 324
    assert {n: function.term(n) for n in terms} == terms


def test_solutions_take_every_goal_and_a_number_of_moves(caplog: pytest.LogCaptureFixture) -> None:
    heights = list(pc.list(pc.solutions(WALK, [0], 6) or WALK))
    assert len(heights) == 5 and heights[0] == [1, 2, 3, 2, 1, 0]
    words = [["up" if b > a else "down" for a, b in zip([0, *it], it)] for it in heights]
    goals: list[Any] = [[{}], {"at_most": {"h": 0}}, lambda at: at["h"] == 0]
    for goal in goals:
        caplog.clear()
        with caplog.at_level(logging.INFO):
            dyck = pc.solutions(TOKEN_WALK, goal, moves=6)
        assert dyck and "backward from the ends" in caplog.text
        assert list(pc.list(dyck)) == words
        assert [pc.rank(dyck, it) for it in words] == [0, 1, 2, 3, 4]
    assert pc.solutions(WALK, [0], 5) is None and pc.solutions(TOKEN_WALK, [{}], 5) is None
    assert pc.count(pc.solutions("nim:2,2", moves=2) or WALK) == pc.paths("nim:2,2")[2]


def test_a_state_that_recurs_among_solutions_is_told_apart_by_its_moves() -> None:
    cases: list[tuple[Any, Any]] = [(WALK, 0), (TOKEN_WALK, {"h": 0})]
    for game, ground in cases:
        dyck: Any = pc.solutions(game, [ground], 6)
        assert pc.rank(dyck, pc.unrank(dyck, 3)) == 3
        assert pc.paths(dyck, goal=[ground]) == [1, 0, 1, 0, 2, 0, 5]
        assert pc.count(pc.solutions(dyck, [ground]) or game) == 5
        for question in (
            lambda it=dyck, at=ground: it.at(at),
            lambda it=dyck, at=ground: pc.paths(it, starts=[at]),
        ):
            with pytest.raises((pc.UnsupportedError, TypeError)):
                question()


def test_fractions_give_the_chances_of_random_play() -> None:
    chances = [Fraction(comb(n, n // 2) * (1 - n % 2), 2**n) for n in range(9)]
    assert pc.paths(WALK, 8, [0], lambda at, _: Fraction(1, 2) if at else 1) == chances
    half = {"weight": Fraction(1, 2), "at_least": {"h": 1}}
    tokens = pc.TokenGame({"h": 0}, [UP | half, DOWN | half, UP | {"at_most": {"h": 0}}])
    assert pc.paths(tokens, 8, [{}]) == chances
    with pytest.raises(pc.UnsupportedError):
        tokens.to_json()
    with pytest.raises(TypeError, match="an integer or a Fraction, not float"):
        pc.paths(WALK, 2, weight=lambda *_: 0.5)  # type: ignore[arg-type]
    found = pc.guess(pc.paths(tokens, 60, [{}])[::2])
    assert found.next_terms(1) == {31: Fraction(comb(62, 31), 4**31)}


def test_a_function_with_fractions_starts_with_one() -> None:
    stay, leave = Fraction(2, 3), Fraction(1, 3)
    moves = [{"at_least": {"in": 1}, "weight": stay}, {"take": {"in": 1}, "weight": leave}]
    by_tokens = pc.generating_function(pc.TokenGame({"in": 1}, moves), [{}])
    game = pc.Game(1, lambda at: [1, 0] if at else [])
    assert by_tokens == pc.generating_function(game, [0], lambda _, to: stay if to else leave)
    assert (by_tokens.numerator, by_tokens.denominator) == ([0, leave], [1, -stay])
    assert pickle.loads(pickle.dumps(by_tokens)).term(9) == stay**8 * leave
    with pytest.raises(pc.MemoryLimitError, match="too many, or endless"):
        pc.generating_function(WALK, memory=10**6)
    guessed = pc.guess({n: 2**n + 1 for n in range(3, 20)}).rational
    assert guessed and guessed.term(10**18, 1009) == (pow(2, 10**18, 1009) + 1) % 1009


def test_a_statistic_may_be_a_tuple() -> None:
    steps = [(1, -2), (0, 3), (-1, -1)]
    expected = Counter(tuple(map(sum, zip(*path))) for path in product(steps, repeat=4))
    game = pc.Game(0, lambda _: [0, 1, 2])
    assert pc.paths(game, 4, statistic=lambda _, k: steps[k])[4] == expected
    assert pc.paths(pc.TokenGame({}, [{"statistic": it} for it in steps]), 4)[4] == expected
    with pytest.raises(pc.TooLargeError, match="within 31 bits"):
        pc.paths(game, 4, statistic=lambda *_: (2**29, 0))


def test_a_b_file_gets_the_zeros_that_paths_leaves_out(tmp_path: Path) -> None:
    by_area = pc.paths(WALK, 4, [0], statistic=lambda _, height: height)[::2]
    pc.write_bfile(tmp_path / "b", by_area, start=0, by="rows")
    assert list(pc.read_bfile(tmp_path / "b").values()) == [1, 0, 1, 0, 0, 1, 0, 1]
    pc.write_bfile(tmp_path / "b", [{1: 5}, {1: 6, 2: 7}], start=0, by="rows")
    assert list(pc.read_bfile(tmp_path / "b").values()) == [5, 6, 7]
