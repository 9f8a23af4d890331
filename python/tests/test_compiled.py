"""Compiled rules, from numba, ctypes and cffi."""

import ctypes
import itertools
import math
import subprocess
import sys
from collections.abc import Callable
from typing import Any

import pytest

import playcount as pc

WORDS = ctypes.POINTER(ctypes.c_uint64)
COMPILED = ctypes.CFUNCTYPE(ctypes.c_int64, WORDS, WORDS, ctypes.c_int64)


def compiled(width: int, successors: Callable[..., list[tuple[int, ...]]]) -> Any:
    def function(state: Any, out: Any, room: int) -> int:
        after = successors(*state[:width])
        for at, word in enumerate(itertools.chain(*after[:room])):
            out[at] = word
        return len(after)

    return COMPILED(function)


def test_compiled_rules_are_called_again_with_more_room() -> None:
    nim = pc.CompiledGame(100, compiled(1, lambda n: [(k,) for k in range(n)]))
    assert (pc.count(nim), pc.nim_value(nim), pc.winning_moves(nim)) == (2**99, 100, [0])
    assert pc.paths(nim, goal=[0], to=2) == [0, 1, 99]


def test_compiled_states_of_several_words() -> None:
    top = 2**64 - 1

    def raised(*words: int) -> list[tuple[int, ...]]:
        return [(*words[:i], it + 1, *words[i + 1 :]) for i, it in enumerate(words) if it < top]

    game = pc.CompiledGame([top - 2] * 3, compiled(3, raised))
    assert (pc.count(game), pc.ends(game)) == (90, (1, (top,) * 3))


def test_compiled_rules_that_fail_or_have_another_type() -> None:
    with pytest.raises(pc.InvalidError, match="-3 successors of 7"):
        pc.count(pc.CompiledGame(7, COMPILED(lambda *_: -3)))
    with pytest.raises(pc.BrokenLawError):
        pc.count(pc.CompiledGame(7, COMPILED(lambda _, __, room: room + 1)))
    for wrong in (len, ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_int)(abs)):
        with pytest.raises(TypeError, match="successors"):
            pc.CompiledGame(7, wrong)


def test_a_cffi_pointer() -> None:
    ffi = pytest.importorskip("cffi").FFI()

    def down(state: Any, out: Any, _: int) -> int:
        out[0] = out[1] = max(state[0] - 1, 0)
        return 2 if state[0] else 0

    pointer = ffi.callback("int64_t(const uint64_t *, uint64_t *, int64_t)", down)
    assert pc.count(pc.CompiledGame(70, pointer)) == 2**70


def by_numba(function: Any) -> Any:
    signature = "int64(CPointer(uint64), CPointer(uint64), int64)"
    return pytest.importorskip("numba").cfunc(signature)(function)


def by_cffi(function: Any) -> Any:
    ffi = pytest.importorskip("cffi").FFI()
    return ffi.callback("int64_t(const uint64_t *, uint64_t *, int64_t)", function)


def clear_a_bit(state: Any, out: Any, room: int) -> int:
    """It divides by zero at the state 7, once it has written all the successors."""
    found = 0
    for bit in range(10):
        if int(state[0]) >> bit & 1:
            out[found] = int(state[0]) ^ 1 << bit
            found += 1
    return found * (int(state[0]) - 7) // (int(state[0]) - 7)


# The other threads of a question that has failed may still be running, and must stay silent too.
@pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")
@pytest.mark.parametrize("compiler", [by_numba, COMPILED, by_cffi])
def test_an_exception_in_compiled_rules_comes_out(compiler: Any) -> None:
    game = pc.CompiledGame(2**10 - 1, compiler(clear_a_bit))
    for question in (
        pc.count,
        pc.census,
        pc.retrograde,
        lambda game: pc.winner(game.at(7)),
        lambda game: list(pc.list(game.at(15))),
        lambda game: pc.paths(game, weight=lambda *_: 2),
        lambda game: pc.replay(game.at(7), [3]),
    ):
        with pytest.raises(ZeroDivisionError) as caught:
            question(game)
        assert caught.value.__notes__ == ["in the compiled rules, at the state 7"]
    assert pc.count(game.at(2**10 - 2)) == math.factorial(9)


@pytest.mark.parametrize("compiler", [COMPILED, by_cffi])
def test_a_result_that_is_no_number_is_an_error(compiler: Any) -> None:
    with pytest.raises(TypeError):
        pc.count(pc.CompiledGame(1, compiler(lambda *_: None)))


def test_other_unraisable_exceptions_still_reach_the_users_hook() -> None:
    script = """
import ctypes, sys, playcount as pc
sys.unraisablehook = lambda report: print(report.exc_type.__name__)
pointer, word = ctypes.c_void_p, ctypes.c_int64
pc.count(pc.CompiledGame(1, ctypes.CFUNCTYPE(word, pointer, pointer, word)(lambda *_: 0)))
ctypes.CFUNCTYPE(None)(lambda: 1 // 0)()
"""
    assert subprocess.check_output([sys.executable, "-c", script]).split() == [b"ZeroDivisionError"]


@pytest.mark.parametrize(
    "types",
    [
        (ctypes.c_int64,),
        (ctypes.c_int, WORDS, WORDS, ctypes.c_int64),
        (ctypes.c_double, WORDS, WORDS, ctypes.c_int64),
        (None, WORDS, WORDS, ctypes.c_int64),
        (ctypes.c_int64, WORDS, ctypes.POINTER(ctypes.c_uint32), ctypes.c_int64),
        (ctypes.c_int64, WORDS, WORDS),
    ],
)
def test_a_ctypes_function_of_another_type_is_refused(types: Any) -> None:
    with pytest.raises(TypeError, match="must have the type"):
        pc.CompiledGame(7, ctypes.CFUNCTYPE(*types)(lambda *_: 0))


@pytest.mark.skipif(sys.platform != "linux", reason="names the C library")
def test_a_library_function_is_checked_as_far_as_it_is_declared() -> None:
    function = ctypes.CDLL("libm.so.6").cos
    function.restype = ctypes.c_double
    with pytest.raises(TypeError, match="must have the type"):
        pc.CompiledGame(7, function)


def test_a_numba_or_cffi_function_of_another_type_is_refused() -> None:
    numba, ffi = pytest.importorskip("numba"), pytest.importorskip("cffi").FFI()
    for wrong in (
        numba.cfunc("int64(CPointer(float64), CPointer(uint64), int64)")(lambda a, b, c: 0),
        numba.cfunc("int64()")(lambda: 0),
        ffi.cast("int(*)(uint64_t *, uint64_t *, int64_t)", 1),
        ffi.cast("int64_t(*)(uint32_t *, uint64_t *, int64_t)", 1),
        ffi.cast("int64_t(*)(uint64_t *, uint64_t *, double)", 1),
        ffi.cast("int64_t(*)(uint64_t *, uint64_t *, int64_t, ...)", 1),
    ):
        with pytest.raises(TypeError, match="must have the type"):
            pc.CompiledGame(7, wrong)
