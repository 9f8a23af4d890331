"""Single plays: a list of moves in notation, of the states of a `Game` or of pieces; or a labelling."""

import builtins
import secrets
from collections.abc import Iterable, Iterator
from typing import Any, SupportsIndex, Unpack

from ._arguments import Limits, rank_number, whole
from ._inquiry import AnyPosition, inquiry, keeping, lasting_inquiry


def list(position: AnyPosition, **limits: Unpack[Limits]) -> Iterator[Any]:
    """Every play, lazily, in the order of their ranks. It counts nothing.

    >>> next(list("piles:4"))
    ['1+3', '1+2', '1+1']
    """
    return list_from(position, 0, **limits)


def list_from(
    position: AnyPosition, rank: SupportsIndex, **limits: Unpack[Limits]
) -> Iterator[Any]:
    """The plays from the one numbered `rank` on."""
    asked, kept = lasting_inquiry(position, limits)
    return keeping(asked.list_from(rank_number(rank)), kept)


def rank(position: AnyPosition, play: Iterable[Any], **limits: Unpack[Limits]) -> int:
    """The number of `play`, from 0, in dictionary order of the moves.

    A play of a built-in game may also be one string, with spaces between the moves.

    >>> rank("sprouts:60", unrank("sprouts:60", 10**100)) == 10**100
    True
    """
    return inquiry(position, limits).rank(play)


def unrank(position: AnyPosition, rank: SupportsIndex, **limits: Unpack[Limits]) -> Any:
    """The play numbered `rank`."""
    return inquiry(position, limits).unrank(rank_number(rank))


def replay(position: AnyPosition, moves: Iterable[Any], **limits: Unpack[Limits]) -> Any:
    """The position or state that `moves` lead to. They need not finish the game."""
    return inquiry(position, limits).replay(moves)


def sample(
    position: AnyPosition, seed: SupportsIndex | None = None, **limits: Unpack[Limits]
) -> Any:
    """A random play, each exactly as likely as any other.

    A seed gives the same play as in Rust and in the program, on every platform.
    """
    return samples(position, 1, seed, **limits)[0]


def samples(
    position: AnyPosition,
    count: SupportsIndex,
    seed: SupportsIndex | None = None,
    **limits: Unpack[Limits],
) -> builtins.list[Any]:
    """So many independent samples, which share their tables. The first is that of `sample`."""
    number = secrets.randbits(64) if seed is None else whole(seed, "seed")
    return inquiry(position, limits).samples(whole(count, "count"), number)
