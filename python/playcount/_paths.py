"""Paths by their number of moves: the transfer-matrix method."""

import contextlib
import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from operator import itemgetter
from types import MappingProxyType
from typing import Any, SupportsIndex, TypeAlias, Unpack

from ._arguments import Limits, job, optional
from ._arrangements import Strip
from ._arrays import ByStatistic
from ._errors import UnsupportedError
from ._function import GeneratingFunction
from ._game import Game
from ._goals import Goal, options
from ._inquiry import AnyPosition, Folder, inquiry, keeping, lasting_inquiry
from ._positions import weighted_starts
from ._tokens import TokenGame
from ._weights import NotAnInteger, Packing, fraction, is_fraction

Weight: TypeAlias = Callable[[Any, Any], SupportsIndex | Fraction]
Statistic: TypeAlias = Callable[[Any, Any], SupportsIndex | tuple[SupportsIndex, ...]]


def paths(
    game: AnyPosition,
    to: SupportsIndex | None = None,
    goal: Goal = None,
    weight: Weight | None = None,
    statistic: Statistic | None = None,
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
    weight: from a position and a move to an integer or a `Fraction`. A path counts as the product.
    statistic: likewise, to an integer or a tuple of them. Each entry becomes a dict from its sum
        along a path to the count, with no count that is 0.
        These two take the place of those that a `TokenGame`'s moves have.
    starts: positions in place of the game's start. One that is listed twice counts twice. A
        mapping, such as one of `layers`, gives the number of times that each counts.
    modulus: reduces every count, which then takes one word.
    canonical: merges positions by their canonical form. The goal, weight and statistic must not
        tell such positions apart.
    work_dir: a folder for the layers, from which the same call goes on after any stop.
    """
    wanted = _with_functions(options(game, goal, to, canonical), weight, statistic)
    wanted["modulus"] = optional(modulus, "modulus", 1)
    if starts is not None:
        wanted["starts"] = weighted_starts(starts, game)
    if isinstance(game, Game) and wanted["starts"]:
        # The canonical form is tried on plays from the game's start, which may be only a stand-in.
        game = game._with(start=wanted["starts"][0][0])
    denominator, packing = _own_denominator(game, weight), None
    if isinstance(game, TokenGame) and statistic is None:
        wanted["by_statistic"] = any("statistic" in it for it in game._moves)
        packing = game._packing
    if denominator > 1 and modulus is not None:
        raise UnsupportedError("weights that are fractions take no modulus")
    terms, packed = _ask(lambda: inquiry(game, limits, work_dir).paths(wanted), wanted)
    if denominator > 1:
        terms = [_divided(term, denominator**moves) for moves, term in enumerate(terms)]
    packing = packing or packed
    terms = packing.unpack_all(terms) if packing else terms
    return [ByStatistic(term) if isinstance(term, dict) else term for term in terms]


def generating_function(
    game: AnyPosition | Strip,
    goal: Goal = None,
    weight: Weight | None = None,
    *,
    canonical: bool = False,
    **limits: Unpack[Limits],
) -> GeneratingFunction:
    """The sum of entry k of `paths` times x^k, for all k: proved, and in lowest terms.

    The game must have finitely many positions, which may repeat. The options are those of `paths`.
    For a `Strip`, x counts the rows.

    >>> words = Game(0, lambda last: [0] if last else [0, 1])    # with no two 1s side by side
    >>> function = generating_function(words)
    >>> print(function)
    G.f.: (1+x)/(1-x-x^2)
    >>> function.denominator, function.term(10), function.term(10**18, modulus=1000)
    ([1, -1, -1], 144, 376)
    """
    if isinstance(game, Strip):
        if goal is not None or weight is not None:
            raise UnsupportedError("a strip takes no goal and no weight")
        numerator, denominator = game._native.generating_function(job(limits))
        return GeneratingFunction((0, numerator, denominator))
    wanted = _with_functions(options(game, goal, None, canonical), weight, None)
    sides, _ = _ask(lambda: inquiry(game, limits).generating_function(wanted), wanted)
    if (scale := _own_denominator(game, weight)) > 1:
        # The weights were multiplied by it, and so was x.
        degree = max(map(len, sides))
        sides = [[c * scale ** (degree - power) for power, c in enumerate(it)] for it in sides]
        common = math.gcd(*sides[0], *sides[1])
        sides = [[c // common for c in side] for side in sides]
    return GeneratingFunction((0, sides[0], sides[1]))


def _with_functions(
    wanted: dict[str, Any], weight: Weight | None, statistic: Statistic | None
) -> dict[str, Any]:
    for name, function in (("weight", weight), ("statistic", statistic)):
        if function is not None and not callable(function):
            raise TypeError(f"{name} must be a function, not {type(function).__name__}")
    return wanted | {"weight": weight, "statistic": statistic}


def _own_denominator(game: AnyPosition, weight: Weight | None) -> int:
    """What the native half's weight of each move must be divided by."""
    return game._denominator if isinstance(game, TokenGame) and weight is None else 1


def _divided(term: Any, denominator: int) -> Any:
    if isinstance(term, dict):
        return {total: Fraction(paths, denominator) for total, paths in term.items()}
    return Fraction(term, denominator)


def _ask(question: Callable[[], Any], wanted: dict[str, Any]) -> tuple[Any, Packing | None]:
    """Asks for integers, which is quickest. At the first fraction or tuple, it amends `wanted` for
    those and starts again."""
    weight, statistic, packing = wanted["weight"], wanted["statistic"], None
    while True:
        try:
            return question(), packing
        except NotAnInteger as found:
            if found.name == "weight" and is_fraction(found.value) and not wanted["is_fractional"]:
                wanted["weight"] = lambda at, move: fraction(weight(at, move), "a weight")
                wanted["is_fractional"] = True
            elif found.name == "statistic" and isinstance(found.value, tuple) and not packing:
                packing = Packing(len(found.value))
                wanted["statistic"] = lambda at, move, pack=packing.pack: pack(statistic(at, move))
            else:
                raise TypeError(str(found)) from None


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
