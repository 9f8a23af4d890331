"""Single plays. A play is a list of moves in notation, or of the states of a `Game`."""

import builtins
import copy
import secrets
from collections.abc import Callable, Iterable, Iterator
from typing import Any, SupportsIndex, Unpack, overload

from ._arguments import Limits, rank_number, whole
from ._compiled import CompiledGame
from ._errors import OutOfRangeError
from ._game import Game
from ._inquiry import AnyPosition, BuiltIn, inquiry, keeping, lasting_inquiry
from ._tokens import TokenGame


def list(position: AnyPosition, **limits: Unpack[Limits]) -> Iterator[builtins.list[Any]]:
    """Every play, lazily, in the order of their ranks. It counts nothing.

    >>> next(list("piles:4"))
    ['1+3', '1+2', '1+1']
    """
    return list_from(position, 0, **limits)


def list_from(
    position: AnyPosition, rank: SupportsIndex, **limits: Unpack[Limits]
) -> Iterator[builtins.list[Any]]:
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


def unrank(
    position: AnyPosition, rank: SupportsIndex, **limits: Unpack[Limits]
) -> builtins.list[Any]:
    """The play numbered `rank`."""
    return inquiry(position, limits).unrank(rank_number(rank))


def replay(position: AnyPosition, moves: Iterable[Any], **limits: Unpack[Limits]) -> Any:
    """The position or state that `moves` lead to. They need not finish the game."""
    return inquiry(position, limits).replay(moves)


def sample(
    position: AnyPosition, seed: SupportsIndex | None = None, **limits: Unpack[Limits]
) -> builtins.list[Any]:
    """A random play, each exactly as likely as any other.

    A seed gives the same play as in Rust and in the program, on every platform.
    """
    return samples(position, 1, seed, **limits)[0]


def samples(
    position: AnyPosition,
    count: SupportsIndex,
    seed: SupportsIndex | None = None,
    **limits: Unpack[Limits],
) -> builtins.list[builtins.list[Any]]:
    """So many independent samples, which share their tables. The first is that of `sample`."""
    number = secrets.randbits(64) if seed is None else whole(seed, "seed")
    return inquiry(position, limits).samples(whole(count, "count"), number)


@overload
def solutions(
    position: TokenGame,
    test: Callable[[Any], object],
    *,
    canonical: bool = False,
    **limits: Unpack[Limits],
) -> TokenGame | None: ...
@overload
def solutions(
    position: BuiltIn | Game[Any] | CompiledGame,
    test: Callable[[Any], object],
    *,
    canonical: bool = False,
    **limits: Unpack[Limits],
) -> Game[Any] | None: ...
def solutions(
    position: AnyPosition,
    test: Callable[[Any], object],
    *,
    canonical: bool = False,
    **limits: Unpack[Limits],
) -> Game[Any] | TokenGame | None:
    """The game cut down to the plays whose end passes `test`, or None if there is no such play.

    Count, list, rank or sample it. For a built-in game its states are `Position`s. A `TokenGame`
    stays one, and its moves keep their names, weights and statistics.

    `canonical` saves work by merging the positions that share a canonical form. That form must
    preserve the test, which `check_label` tests.

    >>> climb = Game(0, lambda n: [n + 2, n + 3] if n < 7 else [])
    >>> count(climb), count(solutions(climb, lambda end: end == 7))
    (9, 3)
    """
    asked, kept = lasting_inquiry(position, limits)
    if isinstance(position, TokenGame):
        solved = copy.copy(position)
        solved._solutions = asked.token_solutions(lambda end: bool(test(end)))
        return None if solved._solutions is None else solved
    root = asked.solutions(lambda end: bool(test(end)), bool(canonical))
    if root is None:
        return None
    reached = {root.state: root}

    def solving(state: Any, _: object = kept) -> builtins.list[Any]:
        if state not in reached:
            raise OutOfRangeError(f"{state!r} has not been reached on the way to a solution")
        children = reached[state].children()
        reached.update((child.state, child) for child in children)
        return [child.state for child in children]

    if isinstance(position, Game):
        return Game(root.state, solving, ending=position.ending, partisan=position.partisan)
    return Game(root.state, solving)
