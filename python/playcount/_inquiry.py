"""Hands any kind of game to the native half."""

import atexit
import functools
import os
import weakref
from collections.abc import Callable, Iterator
from typing import Any, TypeAlias, cast

from . import _native
from ._arguments import Limits, job
from ._arrangements import Arrangement, ArrangementInquiry, Strip
from ._compiled import CompiledGame
from ._errors import UnsupportedError
from ._game import Game
from ._tokens import TokenGame

BuiltIn: TypeAlias = str | _native.Position
AnyPosition: TypeAlias = BuiltIn | Game[Any] | TokenGame | CompiledGame | Arrangement
Folder: TypeAlias = str | os.PathLike[str] | None
GAMES = (str, _native.Position, Game, TokenGame, CompiledGame, Arrangement)

atexit.register(_native.end_questions)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_native.forget_questions)


def inquiry(position: AnyPosition, limits: Limits, work_dir: Folder = None) -> _native.Inquiry:
    folder = None if work_dir is None else os.fspath(work_dir)
    if isinstance(position, Strip):
        raise UnsupportedError(
            "a strip has every number of rows: ask its table or generating_function"
        )
    if isinstance(position, Arrangement):
        if folder is not None:
            raise UnsupportedError("with a work folder, a tiling or labelling can only be counted")
        return cast(_native.Inquiry, ArrangementInquiry(position, limits))
    if isinstance(position, TokenGame):
        found, names = position._solutions, position._names
        if found is None:
            return _native.Inquiry(position._rules(), names, folder, job(limits))
        if folder is not None:
            raise UnsupportedError("a work folder cannot hold the test of `solutions`")
        return _native.Inquiry.of_token_solutions(found, position.start, names, job(limits))
    if not isinstance(position, Game | CompiledGame):
        return _native.Inquiry(position, None, folder, job(limits))
    if folder is not None:
        raise UnsupportedError("a work folder cannot hold a function: write a TokenGame")
    if isinstance(position, Game):
        return _native.Inquiry.of_game(position, job(limits))
    start = position.start
    length = len(start) if isinstance(start, tuple) else None
    return _native.Inquiry.of_compiled(start, length, position._addresses, position, job(limits))


def lasting_inquiry(position: AnyPosition, limits: Limits) -> tuple[_native.Inquiry, list[object]]:
    """An inquiry for a result that outlives the call, and what that result must keep alive.

    The collector cannot see into the native half, which therefore gets only weak references.
    """
    kept: list[object] = []

    def weakly(function: Callable[..., Any]) -> Any:
        kept.append(functools.partial(function))
        return weakref.proxy(kept[-1])

    if isinstance(position, Game):
        functions = position._functions().items()
        position = position._with(**{name: weakly(it) for name, it in functions})
    if callable(progress := limits.get("progress")):
        limits = {**limits, "progress": weakly(progress)}
    return inquiry(position, limits), kept


def keeping(items: Iterator[list[Any]], kept: list[object]) -> Iterator[list[Any]]:
    yield from items
