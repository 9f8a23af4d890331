"""Games written in Python, and the list of those built in."""

import copy
from collections.abc import Callable, Hashable, Iterable
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, ClassVar, Generic, Literal, Self, TypeAlias, TypeVar

from . import _native
from ._errors import InvalidError

State = TypeVar("State", bound=Hashable)
Outcome: TypeAlias = Literal["win", "draw", "loss"]
Player: TypeAlias = Literal["first", "second"]
Side: TypeAlias = Literal["left", "right"]


@dataclass(frozen=True, repr=False)
class Game(Generic[State]):
    """A game from a start, and a function that gives the states after each move.

    >>> stairs = Game(10, successors=lambda n: [n - k for k in (1, 2) if k <= n])
    >>> count(stairs)
    89

    States are any hashable values. A move is the state that it leads to, and a play is the list of
    states after the start. A state that is listed twice is two moves. Within a question, a
    function's answer for a state that recurs is kept, as long as there is room.

    canonical: gives a state with the same game tree, such as the least of its mirror images; or
        None for the state itself.
    components: gives the games that a state is, side by side; None, or just itself, if it does
        not split.
    ending: says whether a finished state is a "win", "draw" or "loss" for the player who would
        move next. Without it, who cannot move loses.
    partisan: whether the players have different moves. A game with an ending is taken to be so.
    hint: guesses how good a state is for the player to move. The solver tries first the moves that
        leave the lowest. It changes only the time.

    Before a question relies on `canonical` or `components`, it tries them on a few small states
    near the ends of random plays, and raises `BrokenLawError` if they contradict `successors`.
    `check_laws` tries every state.
    """

    start: State
    successors: Callable[[State], Iterable[State]]
    canonical: Callable[[State], State | None] | None = None
    components: Callable[[State], Iterable[State] | None] | None = None
    _: KW_ONLY
    ending: Callable[[State], Outcome] | None = None
    partisan: bool = False
    hint: Callable[[State], int] | None = None
    # Whether a state is a pair, of the moves made and what the user sees: see `solutions`.
    _counts_moves: ClassVar[bool] = False

    def __post_init__(self) -> None:
        hash(self.start)
        for name, function in self._functions().items():
            if not callable(function):
                raise TypeError(f"{name} must be a function, not {type(function).__name__}")

    def at(self, state: State) -> Self:
        """The same game, from another start."""
        hash(state)
        return self._with(start=state)

    def _with(self, **fields: object) -> Self:
        """`dataclasses.replace`, also for a subclass that is made from other arguments."""
        changed = copy.copy(self)
        vars(changed).update(fields)
        return changed

    def _functions(self) -> dict[str, Callable[..., Any]]:
        extras = {
            name: getattr(self, name) for name in ("canonical", "components", "ending", "hint")
        }
        given = {name: function for name, function in extras.items() if function is not None}
        return {"successors": self.successors, **given}

    def __repr__(self) -> str:
        named = (f"{key}={getattr(it, '__name__', it)}" for key, it in self._functions().items())
        return f"Game({self.start!r}, {', '.join(named)}{', partisan=True' * self.partisan})"


def side_name(side: object, name: str) -> Side:
    if side == "left":
        return "left"
    if side == "right":
        return "right"
    raise InvalidError(f"{name} must be 'left' or 'right', not {side!r}")


@dataclass(frozen=True)
class GameInfo:
    """A built-in game, in words. `example` is a position of it."""

    name: str
    example: str
    summary: str
    rules: str = field(repr=False)
    move_help: str = field(repr=False)


def games() -> dict[str, GameInfo]:
    """Every built-in game, by name."""
    return {fields["name"]: GameInfo(**fields) for fields in _native.games()}
