"""Paths by their number of moves: the transfer-matrix method."""

import contextlib
import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from operator import itemgetter
from types import MappingProxyType
from typing import Any, SupportsIndex, TypeAlias, Unpack

from ._arguments import Limits, optional
from ._game import Game
from ._inquiry import AnyPosition, Folder, inquiry, keeping, lasting_inquiry
from ._positions import goal_positions, weighted_starts
from ._tokens import BOUNDS, TokenGame

OfMove: TypeAlias = Callable[[Any, Any], SupportsIndex]


def paths(
    game: AnyPosition,
    to: SupportsIndex | None = None,
    goal: Callable[[Any], object] | Iterable[Any] | None = None,
    weight: OfMove | None = None,
    statistic: OfMove | None = None,
    starts: Iterable[Any] | None = None,
    modulus: SupportsIndex | None = None,
    *,
    canonical: bool = False,
    work_dir: Folder = None,
    **limits: Unpack[Limits],
) -> list[Any]:
    """Entry k is the number of paths of k moves, from 0. All come from one pass.

    >>> walk = Game(0, lambda height: [height + 1, height - 1] if height else [1])
    >>> paths(walk, to=8, goal=[0])
    [1, 0, 1, 0, 2, 0, 5, 0, 14]
    >>> paths(walk, to=6, goal=[0], statistic=lambda _, height: height)[6]
    {3: 1, 5: 2, 7: 1, 9: 1}

    to: the list has `to + 1` entries, and the game may be endless or repeat positions. Without it,
        the list ends at the longest play.
    goal: a test, or a list of positions. Only paths that end at one count, and they may go on
        from there. For a `TokenGame` it may be bounds: `{"at_least": {…}, "at_most": {…}}`.
    weight: from a position and a move to an integer. A path counts as the product.
    statistic: likewise. Each entry becomes a dict from its sum along a path to the count, with no
        count that is 0. These two take the place of those that a `TokenGame`'s moves have.
    starts: positions in place of the game's start. One that is listed twice counts twice. A
        mapping, such as one of `layers`, gives the number of times that each counts.
    modulus: reduces every count, which then takes one word.
    canonical: merges positions by their canonical form. The goal, weight and statistic must not
        tell such positions apart.
    work_dir: a folder for the layers, from which the same call goes on after any stop.
    """
    for name, function in (("weight", weight), ("statistic", statistic)):
        if function is not None and not callable(function):
            raise TypeError(f"{name} must be a function, not {type(function).__name__}")
    wanted: dict[str, Any] = {
        "depth": (optional(to, "to"), bool(canonical)),
        "test": None,
        "goal": None,
        "bounds": None,
        "weight": weight,
        "statistic": statistic,
        "by_statistic": isinstance(game, TokenGame)
        and any("statistic" in it for it in game._moves),
        "starts": None if starts is None else weighted_starts(starts, game),
        "modulus": optional(modulus, "modulus", 1),
    }
    if callable(goal):
        wanted["test"] = lambda position: bool(goal(position))
    elif isinstance(game, TokenGame) and isinstance(goal, Mapping) and _are_bounds(goal):
        bounds = game._names.fields(goal, BOUNDS, "goal")
        if game._solutions is None:
            wanted["bounds"] = json.dumps({"at_least": {}} | bounds)
        else:
            wanted["test"] = _within(goal)
    elif goal is not None:
        wanted["goal"] = goal_positions(goal, game)
    if isinstance(game, Game) and wanted["starts"]:
        # The canonical form is tried on plays from the game's start, which may be only a stand-in.
        game = game.at(wanted["starts"][0][0])
    return inquiry(game, limits, work_dir).paths(wanted)


def _are_bounds(goal: Mapping[Any, Any]) -> bool:
    return bool(goal) and all(isinstance(amounts, Mapping) for amounts in goal.values())


def _within(bounds: Mapping[str, Mapping[Any, int]]) -> Callable[[Mapping[Any, int]], bool]:
    """Bounds as a test, for the solutions of a token game, whose rules the engines cannot read."""
    least, most = bounds.get("at_least", {}), bounds.get("at_most", {})
    return lambda tokens: (
        all(tokens[place] >= number for place, number in least.items())
        and all(tokens[place] <= number for place, number in most.items())
    )


def layers(
    game: AnyPosition, to: SupportsIndex | None = None, **limits: Unpack[Limits]
) -> Iterator[Mapping[Any, int]]:
    """For each number of moves, from 0: a read-only mapping from position to the paths to it.

    The layers come lazily. Their positions are in order, if they can be sorted.

    >>> [dict(layer) for layer in layers(Game(0, lambda n: [n - 1, n + 1]), to=2)]
    [{0: 1}, {-1: 1, 1: 1}, {-2: 1, 0: 2, 2: 1}]
    """
    asked, kept = lasting_inquiry(game, limits)
    return (_read_only(pairs) for pairs in keeping(asked.layers(optional(to, "to")), kept))


def _read_only(pairs: list[tuple[Any, int]]) -> Mapping[Any, int]:
    with contextlib.suppress(TypeError):
        pairs.sort(key=itemgetter(0))
    return MappingProxyType(dict(pairs))


def distances(
    game: AnyPosition,
    to: SupportsIndex | None = None,
    *,
    canonical: bool = False,
    work_dir: Folder = None,
    **limits: Unpack[Limits],
) -> list[int]:
    """How many positions are first reached after 0, 1, 2, … moves, by breadth-first search.

    Positions may repeat, and with `to` the game may be endless. Every position reached is held.

    >>> distances(Game(0, lambda corner: [corner ^ 1, corner ^ 2, corner ^ 4]))
    [1, 3, 3, 1]
    """
    return inquiry(game, limits, work_dir).distances((optional(to, "to"), bool(canonical)))
