"""No digit depends on the rounding mode of the process, and the user's code keeps its mode."""

import platform
import subprocess
import sys

import pytest

import playcount as pc

# In a new interpreter, so that the threads and the shared tables are made under the mode.
SCRIPT = """
import ctypes, sys, playcount as pc

sys.set_int_max_str_digits(0)
libm, mode, plays = ctypes.CDLL("libm.so.6"), int(sys.argv[1]), int(sys.argv[2])
digits, tiny, seen = str(7**10000), 1e-30, set()
chances = sys.argv[3]

def rounding():
    return 1 + tiny > 1, 1 - tiny < 1, -1 - tiny < -1

def steps(n):
    seen.add(rounding())
    return [n - k for k in (1, 2) if k <= n]

def kayles(rows):
    seen.add(rounding())
    return [
        (*rows[:i], left, row - hit - left, *rows[i + 1 :])
        for i, row in enumerate(rows) for hit in (1, 2) for left in range(row - hit + 1)
    ]

def down(state, out, room):
    seen.add(rounding())
    out[0] = state[0] - 1
    return min(state[0], 1)

def ask():
    assert pc.footsteps.solve("footsteps:10@1").value().hex() == chances
    assert pc.count("kayles:75") == plays
    assert pc.to_decimal(7**10000) == digits
    assert pc.count(pc.Game((75,), kayles, components=lambda rows: [(it,) for it in rows])) == plays
    # These run on this thread, and one of them asks another question from its callback.
    assert list(pc.count_by_end("kayles:3", lambda _: pc.to_decimal(7**10000))) == [digits]
    assert pc.paths(pc.Game(2, steps), weight=lambda *_: 7**10000)[2] == 7**20000
    assert pc.count(pc.Game(10, steps), progress=lambda *_: seen.add(rounding())) == 89
    words = ctypes.POINTER(ctypes.c_uint64)
    rules = ctypes.CFUNCTYPE(ctypes.c_int64, words, words, ctypes.c_int64)(down)
    assert pc.count(pc.CompiledGame(9, rules)) == len(list(pc.list(pc.CompiledGame(9, rules))))

for wanted in (mode, 0):
    libm.fesetround(wanted)
    seen = {rounding()}
    ask()
    assert seen == {rounding()} and libm.fegetround() == wanted

# A mode that a callback sets is the user's from then on.
assert pc.count(pc.Game(10, lambda n: libm.fesetround(mode) or steps(n))) == 89
assert libm.fegetround() == mode and any(rounding())
"""
MODES = {"x86_64": [0x400, 0x800, 0xC00], "aarch64": [0x400000, 0x800000, 0xC00000]}


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="names the C library")
@pytest.mark.parametrize("mode", MODES.get(platform.machine(), []))
def test_every_mode_gives_the_same_digits(mode: int) -> None:
    plays = str(pc.count("kayles:75"))
    chances = float(pc.footsteps.solve("footsteps:10@1").value()).hex()
    command = [sys.executable, "-c", SCRIPT, str(mode), plays, chances]
    subprocess.run(command, check=True, timeout=300)
