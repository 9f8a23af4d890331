"""Count the plays of combinatorial games exactly, then list, rank, sample and solve them.

>>> count("chocolate:3x3")
9408

A position is text in the notation of `games()`, a `Position`, or a game of your own: a `Game`, a
`TokenGame` or a `CompiledGame`. Every question takes the keywords of `Limits`, lets other threads
run, and stops at Ctrl-C.
"""

from . import footsteps, tailless
from ._arguments import Limits
from ._arrangements import Arrangement, Labellings, Strip, Tilings, count_by_statistic, orbits
from ._compiled import CompiledGame
from ._constraints import Total
from ._counting import (
    CensusRow,
    Ends,
    Lengths,
    census,
    check_label,
    check_laws,
    count,
    count_by_end,
    count_by_length,
    count_by_outcome,
    count_by_recursion,
    count_mod,
    end_positions,
    ends,
    fold,
    lengths,
    to_decimal,
)
from ._errors import (
    BrokenLawError,
    CancelledError,
    CycleError,
    Error,
    IllegalMoveError,
    InvalidError,
    MemoryLimitError,
    OutOfRangeError,
    StorageError,
    TooLargeError,
    UnfinishedPlayError,
    UnsupportedError,
)
from ._function import GeneratingFunction
from ._game import Game, GameInfo, Outcome, Player, Side, games
from ._guess import (
    Algebraic,
    Fit,
    Formula,
    Growth,
    Guess,
    Period,
    Polynomial,
    Rational,
    Recurrence,
    guess,
)
from ._native import VERSION as _VERSION
from ._native import Position
from ._partisan import Partisan, value
from ._paths import distances, generating_function, layers, paths
from ._pictures import Labelling, Tiling
from ._plays import list as list
from ._plays import list_from, rank, replay, sample, samples, unrank
from ._sequences import (
    Comparison,
    Identity,
    Searched,
    SequenceInfo,
    Verdict,
    compare,
    identify,
    identities,
    sequences,
    table,
    verify,
)
from ._shapes import orientations, placements, polyominoes
from ._solutions import solutions
from ._terms import read_bfile, read_terms, write_bfile
from ._tokens import TokenGame, Tokens
from ._values import Thermograph, Value
from ._winning import (
    Periodicity,
    Retrograde,
    best_moves,
    fixed_winner,
    nim_value,
    outcome,
    period,
    retrograde,
    score,
    winner,
    winning_move,
    winning_moves,
)

__version__ = _VERSION

# Without `list`, so that `import *` leaves the built-in one alone.
__all__ = [
    "Algebraic",
    "Arrangement",
    "BrokenLawError",
    "CancelledError",
    "CensusRow",
    "Comparison",
    "CompiledGame",
    "CycleError",
    "Ends",
    "Error",
    "Fit",
    "Formula",
    "Game",
    "GameInfo",
    "GeneratingFunction",
    "Growth",
    "Guess",
    "Identity",
    "IllegalMoveError",
    "InvalidError",
    "Labelling",
    "Labellings",
    "Lengths",
    "Limits",
    "MemoryLimitError",
    "OutOfRangeError",
    "Outcome",
    "Partisan",
    "Period",
    "Periodicity",
    "Player",
    "Polynomial",
    "Position",
    "Rational",
    "Recurrence",
    "Retrograde",
    "Searched",
    "SequenceInfo",
    "Side",
    "StorageError",
    "Strip",
    "Thermograph",
    "Tiling",
    "Tilings",
    "TokenGame",
    "Tokens",
    "TooLargeError",
    "Total",
    "UnfinishedPlayError",
    "UnsupportedError",
    "Value",
    "Verdict",
    "best_moves",
    "census",
    "check_label",
    "check_laws",
    "compare",
    "count",
    "count_by_end",
    "count_by_length",
    "count_by_outcome",
    "count_by_recursion",
    "count_by_statistic",
    "count_mod",
    "distances",
    "end_positions",
    "ends",
    "fixed_winner",
    "fold",
    "footsteps",
    "games",
    "generating_function",
    "guess",
    "identify",
    "identities",
    "layers",
    "lengths",
    "list_from",
    "nim_value",
    "orbits",
    "orientations",
    "outcome",
    "paths",
    "period",
    "placements",
    "polyominoes",
    "rank",
    "read_bfile",
    "read_terms",
    "replay",
    "retrograde",
    "sample",
    "samples",
    "score",
    "sequences",
    "solutions",
    "table",
    "tailless",
    "to_decimal",
    "unrank",
    "value",
    "verify",
    "winner",
    "winning_move",
    "winning_moves",
    "write_bfile",
]
