"""Goals and starts: collections of positions, which must not be mistaken for single positions.

A state is often a collection itself. Its parts would pass for positions that no path reaches, and
every count would be 0. So what can be read both ways is refused.
"""

from collections.abc import Iterable, Mapping
from numbers import Number
from types import MappingProxyType
from typing import Any

from ._arguments import integer, listed
from ._compiled import CompiledGame
from ._errors import InvalidError
from ._game import Game
from ._inquiry import AnyPosition
from ._tokens import TokenGame


def goal_positions(given: Iterable[Any], game: AnyPosition) -> list[Any]:
    positions = _positions(given, game, "goal")
    if isinstance(given, Mapping) and any(it not in (1, None) for it in given.values()):
        raise InvalidError(
            "the values of a mapping mean nothing in a goal: give a list of its keys"
        )
    return positions


def weighted_starts(given: Iterable[Any], game: AnyPosition) -> list[tuple[Any, int]]:
    """Each start, with the number of times that it counts."""
    positions = _positions(given, game, "starts")
    if not isinstance(given, Mapping):
        return [(position, 1) for position in positions]
    times = [integer(it, "the multiplicity of a start") for it in given.values()]
    if any(it < 0 for it in times):
        raise InvalidError("the multiplicity of a start cannot be negative")
    return list(zip(positions, times, strict=True))


def _positions(given: Iterable[Any], game: AnyPosition, name: str) -> list[Any]:
    if not isinstance(given, Iterable) or isinstance(given, str | bytes):
        raise TypeError(f"{name} must be a collection of positions: put a single one in a list")
    items = listed(given, name)
    if _may_be_one_position(given, items, game):
        raise TypeError(
            f"{name} could be one position, or a collection of them: "
            f"put the positions in a list, as in {name}=[position]"
        )
    return items


def _may_be_one_position(given: object, items: list[Any], game: AnyPosition) -> bool:
    if isinstance(game, TokenGame):
        if not items:
            # `{}` is the position with no tokens, but an empty one of `layers` is not.
            return isinstance(given, Mapping) and not isinstance(given, MappingProxyType)
        return isinstance(given, Mapping) and not all(isinstance(it, Mapping) for it in items)
    if not isinstance(game, Game | CompiledGame):
        return False
    if not isinstance(given, tuple | frozenset | set):
        return isinstance(given, type(game.start))
    has_only_states = all(_has_shape_of(it, game.start) for it in items)
    if isinstance(given, set):
        # It cannot be a state, but it may have been written for the frozenset that equals it.
        return _has_shape_of(given, game.start) and not (items and has_only_states)
    return _has_shape_of(given, game.start) or not has_only_states


def _has_shape_of(value: Any, model: Any) -> bool:
    """Whether `value` is built as `model` is, such as a tuple of tuples of numbers, at any length."""
    for kind in (tuple, (set, frozenset)):
        if isinstance(model, kind):
            return isinstance(value, kind) and _have_shapes_among(value, model)
    # None often stands for a part that is still to be filled in, with anything.
    return model is None or isinstance(value, Number if isinstance(model, Number) else type(model))


def _have_shapes_among(values: Iterable[Any], models: Any) -> bool:
    return not models or all(any(_has_shape_of(it, model) for model in models) for it in values)
