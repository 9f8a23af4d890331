"""Structure that saves work: found in token games, given with compiled rules, or shared by a table."""

import ctypes
import functools
import itertools
import logging
import math
from collections import Counter
from typing import Any

import pytest

import playcount as pc

WORDS = ctypes.POINTER(ctypes.c_uint64)
SUCCESSORS = ctypes.CFUNCTYPE(ctypes.c_int64, WORDS, WORDS, ctypes.c_int64)
CANONICAL = ctypes.CFUNCTYPE(None, WORDS, WORDS)
HINT = ctypes.CFUNCTYPE(ctypes.c_int64, WORDS)


def test_node_kayles_on_a_graph_goes_by_components(caplog: pytest.LogCaptureFixture) -> None:
    cells = list(itertools.product(range(3), range(14)))
    graph = {v: [w for w in cells if math.dist(v, w) == 1] for v in cells}
    moves = [{"name": v, "take": {v: 1}, "at_least": dict.fromkeys(graph[v], 1)} for v in graph]
    game = pc.TokenGame(dict.fromkeys(graph, 1), moves)
    with caplog.at_level(logging.INFO, "playcount"):
        assert pc.nim_value(game) == 4  # A316632
    assert "by the components found in the rules" in caplog.text
    winning = pc.winning_moves(game)
    assert winning == sorted(winning)
    assert {(2 - row, 13 - column) for row, column in winning} == set(winning)
    assert pc.winner(game.at(pc.replay(game, winning[:1]))) == "second"


def clear_a_bit(state: Any, out: Any, room: int) -> int:
    found = 0
    for bit in range(60):
        if int(state[0]) >> bit & 1:
            if found < room:
                out[found] = int(state[0]) ^ 1 << bit
            found += 1
    return found


def lowest_bits(state: Any, out: Any) -> None:
    bits = 0
    for bit in range(60):
        bits += int(state[0]) >> bit & 1
    out[0] = (1 << bits) - 1


@pytest.mark.parametrize("start", [2**60 - 1, (2**60 - 1,)])
@pytest.mark.parametrize("compiler", ["ctypes", "numba", "cffi"])
def test_a_compiled_canonical_form_is_used(compiler: str, start: Any) -> None:
    rules, form = SUCCESSORS(clear_a_bit), CANONICAL(lowest_bits)
    if compiler == "numba":
        cfunc = pytest.importorskip("numba").cfunc
        form = cfunc("void(CPointer(uint64), CPointer(uint64))")(lowest_bits)
    elif compiler == "cffi":
        ffi = pytest.importorskip("cffi").FFI()
        form = ffi.callback("void(const uint64_t *, uint64_t *)", lowest_bits)
    game = pc.CompiledGame(start, rules, form)
    assert (pc.count(game, memory=2**24), pc.winner(game)) == (math.factorial(60), "second")


def test_a_false_compiled_canonical_form_is_caught() -> None:
    def halved(state: Any, out: Any) -> None:
        out[0] = state[0] // 2

    game = pc.CompiledGame(2**12 - 1, SUCCESSORS(clear_a_bit), CANONICAL(halved))
    for question in (pc.count, pc.nim_value):
        with pytest.raises(pc.BrokenLawError, match="canonical"):
            question(game)


def test_a_compiled_hint_is_asked_and_may_raise() -> None:
    asked = []

    def hint(state: Any) -> int:
        asked.append(state[0])
        return -(2**63) if state[0] % 2 else 2**63 - 1

    game = pc.CompiledGame(2**13 - 1, SUCCESSORS(clear_a_bit), hint=HINT(hint))
    assert pc.nim_value(game) == 1
    assert asked
    failing = pc.CompiledGame(2**13 - 1, game.successors, hint=HINT(lambda _: 1 // 0))
    with pytest.raises(ZeroDivisionError):
        pc.nim_value(failing)


def test_compiled_facts_that_raise_or_have_another_type() -> None:
    rules = SUCCESSORS(clear_a_bit)
    with pytest.raises(ZeroDivisionError):
        pc.count(pc.CompiledGame(7, rules, CANONICAL(lambda *_: 1 // 0)))
    with pytest.raises(TypeError, match="canonical must have the type void"):
        pc.CompiledGame(7, rules, rules)
    with pytest.raises(TypeError, match="hint must be a numba cfunc"):
        pc.CompiledGame(7, rules, hint=abs)
    with pytest.raises(pc.InvalidError, match="hint is a null pointer"):
        pc.CompiledGame(7, rules, hint=HINT())


def bites(rows: tuple[int, ...]) -> list[tuple[int, ...]]:
    """Chomp, in which the first square may not be eaten."""
    squares = [(r, c) for r, length in enumerate(rows) for c in range(length) if r or c]
    return [(*rows[:r], *(min(it, c) for it in rows[r:])) for r, c in squares]


def test_a_table_of_winners_shares_its_work() -> None:
    @functools.cache
    def wins(rows: tuple[int, ...]) -> bool:
        return not all(map(wins, bites(rows)))

    calls: Counter[tuple[int, ...]] = Counter()

    def counted(rows: tuple[int, ...]) -> list[tuple[int, ...]]:
        calls[rows] += 1
        return bites(rows)

    game: pc.Game[tuple[int, ...]] = pc.Game((), counted)
    found = pc.table(lambda m, n: game.at((m + n, n, 1)), 7, start=1, of="winner")
    pairs = itertools.product(range(1, 8), repeat=2)
    assert found == {(m, n): "first" if wins((m + n, n, 1)) else "second" for m, n in pairs}
    assert set(found.values()) == {"first", "second"}
    # Only the few states that are traced meet the function again.
    assert sum(it == 1 for it in calls.values()) > len(calls) * 2 // 3


def test_rules_that_read_a_variable_of_the_table_share_nothing() -> None:
    top = 0

    def climb(step: int) -> list[int]:
        return [step + it for it in (1, 2) if step + it <= top]

    def stairs(n: int) -> pc.Game[int]:
        nonlocal top
        top = n
        return pc.Game(0, climb)

    assert list(pc.table(stairs, 10).values()) == [1, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89]


@pytest.mark.parametrize("of", ["plays", "nim-value", "shortest", "longest", "ends"])
@pytest.mark.parametrize("modulus", [None, 5])
def test_a_table_equals_its_games_one_by_one(of: Any, modulus: int | None) -> None:
    tokens = pc.TokenGame({"a": 0, "b": 0}, [{"take": {"a": 2}}, {"take": {"a": 1, "b": 1}}])
    rules = SUCCESSORS(clear_a_bit)
    function: Any
    for function in (
        lambda m, n: pc.Game(tuple(range(m + n + 1, n, -2)), bites),
        lambda m, n: pc.Game(m, lambda left: range(max(left - n, 0), left)),
        lambda m, n: tokens.at({"a": m + n, "b": n}),
        lambda m, n: pc.TokenGame({"a": m}, [{"take": {"a": 1}}, {"take": {"a": n // 2 + 1}}]),
        lambda m, n: pc.CompiledGame(8 * m + n if n % 3 else (m,), rules),
    ):
        alone = {
            (m, n): pc.table(functools.partial(function, m), n, start=n, of=of, modulus=modulus)[n]
            for m, n in itertools.product(range(5), repeat=2)
        }
        assert pc.table(function, 4, of=of, modulus=modulus) == alone


def test_a_winner_is_no_number() -> None:
    winner: Any = "winner"
    for question in (
        lambda: pc.table("nim:n", 3, of=winner),
        lambda: pc.table(lambda n: f"nim:{n}", 3, of=winner, modulus=2),
        lambda: pc.compare([1, 2], lambda n: f"nim:{n}", of=winner),
    ):
        with pytest.raises(pc.UnsupportedError, match="winner"):
            question()


def test_a_table_notices_a_variable_that_changes_the_rules_only_late() -> None:
    longest = 2

    def steps(n: int) -> list[int]:
        return [n - k for k in range(1, longest + 1) if k <= n]

    def stairs(n: int) -> pc.Game[int]:
        nonlocal longest
        longest = 1 if 12 <= n < 15 else 2
        return pc.Game(n, steps)

    assert pc.table(stairs, to=16) == {n: pc.count(stairs(n)) for n in range(17)}

    strides = [1, 2]

    def listed_steps(n: int) -> list[int]:
        return [n - k for k in strides if k <= n]

    def listed_stairs(n: int) -> pc.Game[int]:
        strides[:] = [1] if 12 <= n < 15 else [1, 2]
        return pc.Game(n, listed_steps)

    assert pc.table(listed_stairs, to=16) == pc.table(stairs, to=16)
