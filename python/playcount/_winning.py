"""Perfect play. Who cannot move loses, or with `misere` wins."""

import threading
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple, SupportsIndex, Unpack

from . import _native
from ._arguments import Limits, job, optional
from ._errors import UnsupportedError
from ._game import Outcome, Player
from ._inquiry import AnyPosition, inquiry, lasting_inquiry
from ._partisan import Partisan
from ._tokens import TokenGame


class Periodicity(NamedTuple):
    """G(n + period) = G(n) for every heap n from `preperiod` on."""

    preperiod: int
    period: int


class Retrograde(Mapping[Any, tuple[Outcome, int | None]]):
    """From each reachable position to its outcome for the player to move, and the moves to the end.

    The winner ends the game as soon as possible, and the loser as late. A draw has None moves.
    """

    def __init__(self, table: _native.Table, kept: list[object]) -> None:
        self._table, self._kept = table, kept
        # Look-ups take turns, so that an exception in one cannot be taken for another thread's.
        self._turn = threading.RLock()

    def get(self, position: Any, default: Any = None) -> Any:
        # `Mapping` would take a KeyError in the game's own functions for "not in the table".
        with self._turn:
            return self._table.get(position) or default

    def __contains__(self, position: object) -> bool:
        return self.get(position) is not None

    def __getitem__(self, position: Any) -> tuple[Outcome, int | None]:
        found: tuple[Outcome, int | None] | None = self.get(position)
        if found is None:
            raise KeyError(position)
        return found

    def __iter__(self) -> Iterator[Any]:
        return iter(self._table.positions())

    def __len__(self) -> int:
        return len(self._table)

    def __repr__(self) -> str:
        return f"<Retrograde of {len(self)} positions>"

    def best_moves(self, position: Any) -> list[Any]:
        """The moves, in order, that win soonest, keep the draw or lose latest."""
        with self._turn:
            return self._table.best_moves(position)


def retrograde(
    game: AnyPosition, *, misere: bool = False, canonical: bool = False, **limits: Unpack[Limits]
) -> Retrograde:
    """Solves every reachable position of a game that may repeat them. Endless play is a draw.

    With `canonical`, positions that share a canonical form have one entry.

    >>> dict(retrograde(Game(3, lambda n: [n - 1, n] if n == 3 else [n - 1] if n else [])))
    {3: ('win', 3), 2: ('loss', 2), 1: ('win', 1), 0: ('loss', 0)}
    """
    asked, kept = lasting_inquiry(game, limits)
    return Retrograde(asked.retrograde(misere, canonical), kept)


def winner(position: AnyPosition, *, misere: bool = False, **limits: Unpack[Limits]) -> Player:
    """Who wins with perfect play: "first" or "second". If it may be drawn, ask for `outcome`."""
    return inquiry(position, limits).winner(misere)


def fixed_winner(
    position: AnyPosition, *, misere: bool = False, **limits: Unpack[Limits]
) -> Player | None:
    """The player who wins every play, in a game of no strategy. None for any other game."""
    return inquiry(position, limits).fixed_winner(misere)


def outcome(position: AnyPosition, *, misere: bool = False, **limits: Unpack[Limits]) -> Outcome:
    """What perfect play brings the player to move: "win", "draw" or "loss"."""
    return inquiry(position, limits).outcome(misere)


def winning_moves(
    position: AnyPosition, *, misere: bool = False, **limits: Unpack[Limits]
) -> list[Any]:
    """Every move that wins, in order.

    >>> winning_moves("nim:3,4,5")
    ['0-2']
    """
    return inquiry(position, limits).winning_moves(misere)


def winning_move(position: AnyPosition, *, misere: bool = False, **limits: Unpack[Limits]) -> Any:
    """The first move that wins, or None."""
    return inquiry(position, limits).winning_move(misere)


def best_moves(
    position: AnyPosition,
    *,
    misere: bool = False,
    points: Callable[[Any, Any], SupportsIndex] | None = None,
    again: Callable[[Any, Any], object] | None = None,
    canonical: bool = False,
    **limits: Unpack[Limits],
) -> list[Any]:
    """Every move that keeps the `outcome`: all of them, in a lost position.

    With `points`, and the other options of `score`, they are the moves that keep the score.
    """
    if points is None:
        if again is not None or canonical:
            raise TypeError("again and canonical are for a game with points")
        return inquiry(position, limits).best_moves(misere)
    if misere:
        raise TypeError("misere has no meaning with points; negate them")
    scoring = _scoring(position, points, again, canonical)
    return inquiry(position, limits).best_moves_by_score(scoring)


def score(
    position: AnyPosition,
    points: Callable[[Any, Any], SupportsIndex],
    again: Callable[[Any, Any], object] | None = None,
    *,
    canonical: bool = False,
    **limits: Unpack[Limits],
) -> int:
    """The best margin that the player to move can force: their points, less the opponent's.

    >>> row = Game((3, 9, 1, 2), lambda coins: [coins[1:], coins[:-1]] if coins else [])
    >>> taken = lambda before, after: sum(before) - sum(after)
    >>> score(row, taken), best_moves(row, points=taken)
    (7, [(3, 9, 1)])

    points: from a position and a move to the integer that the move gains. Points that are counted at
        the end belong to the last move; a game's `ending` has no part.
    again: from a position and a move to whether the same player moves next.
    canonical: merges the positions that share a canonical form. Their moves must then bring the same
        points and extra turns.
    """
    return inquiry(position, limits).score(_scoring(position, points, again, canonical))


def _scoring(
    game: AnyPosition, points: object, again: object, canonical: bool
) -> tuple[object, object, bool]:
    if not callable(points) or not (again is None or callable(again)):
        raise TypeError("points and again must be functions of a position and a move")
    has_sides = isinstance(game, Partisan) or (isinstance(game, TokenGame) and game._has_sides)
    if again is not None and has_sides:
        raise UnsupportedError("this game passes the turn at every move, so no player moves again")
    return points, again, bool(canonical)


def nim_value(position: AnyPosition, **limits: Unpack[Limits]) -> int:
    """The Sprague-Grundy value of an impartial game: 0 just when the first player loses."""
    return inquiry(position, limits).nim_value()


def period(
    code: str, to: SupportsIndex | None = None, **limits: Unpack[Limits]
) -> Periodicity | None:
    """How the nim-values of a take-and-break game repeat, if heaps up to `to` prove that they do.

    Without `to` it gives up after some seconds' work.

    >>> period("octal:0.77")
    Periodicity(preperiod=71, period=12)
    """
    found = _native.period(code, optional(to, "to"), job(limits))
    return None if found is None else Periodicity(*found)
