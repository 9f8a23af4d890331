"""Games whose rules are a compiled function."""

import ctypes
import re
import sys
from dataclasses import dataclass, replace
from typing import Any, Self

from ._arguments import whole
from ._errors import InvalidError

MAX_WORDS = 4096
SIGNATURE = "int64 f(const uint64 *state, uint64 *out, int64 room)"
ARGUMENTS = ["pointer", "pointer", "word"]


@dataclass(frozen=True)
class CompiledGame:
    """A game whose states are a fixed number of 64-bit words, and whose rules are machine code.

    start: an int, for states of one word, or a sequence of them. States are shown in the same form.
    successors: a numba `cfunc`, or a ctypes or cffi function pointer, of the type
        `int64 f(const uint64 *state, uint64 *out, int64 room)`. It writes up to `room` states to
        `out`, and returns how many there are. If they are more, it is called again with the room.
        A negative number is an error, and an exception in it comes out of the question.

    It is called from all cores at once, with no GIL. It must give the same answer each time, and
    stay within `state` and `out`: nothing can check that, and a fault may crash the process.
    """

    start: Any
    successors: Any

    def __post_init__(self) -> None:
        name = "a word of a state"
        if not hasattr(self.start, "__len__"):
            object.__setattr__(self, "start", whole(self.start, name))
        elif 1 <= len(self.start) <= MAX_WORDS:
            object.__setattr__(self, "start", tuple(whole(word, name) for word in self.start))
        else:
            raise InvalidError(f"a state has from 1 to {MAX_WORDS} words, not {len(self.start)}")
        if not self._address:
            raise InvalidError("successors is a null pointer")

    def at(self, state: Any) -> Self:
        """The same game, from another start."""
        return replace(self, start=state)

    @property
    def _address(self) -> int:
        function = getattr(self.successors, "ctypes", self.successors)
        if isinstance(function, ctypes._CFuncPtr):  # type: ignore[attr-defined]
            _check(function, _ctypes_kinds(function))
            return ctypes.cast(function, ctypes.c_void_p).value or 0
        if type(function).__module__ == "_cffi_backend":
            ffi = sys.modules["_cffi_backend"].FFI()
            own = ffi.typeof(function)
            if own.kind == "function":
                kinds = [_cffi_kind(ffi, it) for it in (own.result, *own.args)]
                _check(function, kinds + ["..."] * own.ellipsis)
                return int(ffi.cast("uintptr_t", function))
        raise TypeError(
            "successors must be a numba cfunc, or a ctypes or cffi function pointer, "
            f"not {type(self.successors).__name__}"
        )


def _check(function: object, kinds: list[str]) -> None:
    if kinds != ["word", *ARGUMENTS]:
        raise TypeError(f"successors must have the type {SIGNATURE}, which {function!r} lacks")


def _ctypes_kinds(function: Any) -> list[str]:
    if function.argtypes is not None:
        return [_ctypes_kind(it) for it in (function.restype, *function.argtypes)]
    # A function from a library has no argument types, and returns `int`, until its user says more.
    is_undeclared = function.restype is ctypes.c_int
    return ["word" if is_undeclared else _ctypes_kind(function.restype), *ARGUMENTS]


def _ctypes_kind(kind: Any) -> str:
    words = (ctypes.c_int64, ctypes.c_uint64)
    if kind is ctypes.c_void_p or getattr(kind, "_type_", None) in words:
        return "pointer"
    return "word" if kind in words else "other"


def _cffi_kind(ffi: Any, kind: Any) -> str:
    if kind.kind == "pointer":
        is_to_words = kind.item.kind == "void" or _cffi_kind(ffi, kind.item) == "word"
        return "pointer" if is_to_words else "other"
    is_integer = kind.kind == "primitive" and not re.search("float|double", kind.cname)
    return "word" if is_integer and ffi.sizeof(kind) == 8 else "other"
