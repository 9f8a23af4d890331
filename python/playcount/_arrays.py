"""Triangles and grids, read as one sequence in the ways of the OEIS."""

from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import Any, Literal, SupportsIndex, TypeAlias, TypeVar, get_args

from ._arguments import MAX_ITEMS, integer, signed
from ._errors import InvalidError, TooLargeError

Value = TypeVar("Value")
Row: TypeAlias = Mapping[Any, SupportsIndex] | Iterable[SupportsIndex]
Array: TypeAlias = Mapping[tuple[Any, Any], SupportsIndex] | Mapping[Any, Row] | Iterable[Row]
"""A dict from (row, column) to term; or rows, in a list or a dict, each a list or a dict."""
Reading: TypeAlias = Literal["rows", "antidiagonals", "ascending antidiagonals"]


class ByStatistic(dict[Any, Any]):
    """An entry of `paths` with a statistic. A sum that is left out has no paths."""


def in_order(
    values: Mapping[Any, Value] | Iterable[Value], what: str = "the indices"
) -> tuple[int | None, list[Value]]:
    """The first key, if there are keys, and the values by rising key. A gap is an error."""
    if not isinstance(values, Mapping):
        return None, list(values)
    by_key = {signed(key, "an index"): value for key, value in values.items()}
    keys = sorted(by_key)
    for key, following in pairwise(keys):
        if following != key + 1:
            raise InvalidError(f"{what} jump from {key} to {following}")
    return keys[0] if keys else None, [by_key[key] for key in keys]


def flattened(array: Any, by: Reading) -> list[int]:
    """The terms of an `Array`. Antidiagonals end with the last one that is whole."""
    if by not in get_args(Reading):
        raise InvalidError(f"`by` must be one of {get_args(Reading)}, not {by!r}")
    columns, rows = _rows(_with_zeros(array) if by == "rows" else array)
    if by == "rows":
        return [term for row in rows for term in row]
    if len(columns) > 1 or any(len(upper) < len(lower) for upper, lower in pairwise(rows)):
        raise InvalidError(
            "antidiagonals need a grid: rows that start in one column, and do not grow longer"
        )
    whole = min([len(rows), *(place + len(row) for place, row in enumerate(rows))])
    step = 1 if by == "antidiagonals" else -1
    return [rows[m][total - m] for total in range(whole) for m in range(total + 1)[::step]]


def _with_zeros(array: Any) -> Any:
    """Each row of what `paths` gives runs from 0, or from the least statistic of all if that is
    negative, to its own greatest. In any other row a gap is an error."""
    rows = list(array.values()) if isinstance(array, Mapping) else array
    if not isinstance(rows, list) or not all(isinstance(row, ByStatistic) for row in rows):
        return array
    rows = in_order(array, "the rows")[1]
    rows = [{signed(key, "a statistic"): term for key, term in row.items()} for row in rows]
    least = min([0, *(min(row) for row in rows if row)])
    spans = [range(least, max(row, default=least) + 1) for row in rows]
    if sum(span.stop - span.start for span in spans) > MAX_ITEMS:
        raise TooLargeError(f"with their zeros, the rows have over {MAX_ITEMS:,} terms")
    return [[row.get(key, 0) for key in span] for row, span in zip(rows, spans, strict=True)]


def _rows(array: Any) -> tuple[set[int], list[list[int]]]:
    """The columns in which rows are known to start, and the rows."""
    if isinstance(array, Mapping) and all(
        isinstance(key, tuple) and len(key) == 2 for key in array
    ):
        cells, array = array, {}
        for (m, n), term in cells.items():
            array.setdefault(m, {})[n] = term
    first, given = in_order(array, "the rows") if _is_collection(array) else (None, [array])
    columns, rows = set(), []
    for m, row in enumerate(given, first or 0):
        if not _is_collection(row):
            raise InvalidError(f"`by` needs rows of terms, not {type(row).__name__}")
        column, terms = in_order(row, f"the columns of row {m}")
        if column is not None:
            columns.add(column)
        rows.append([integer(term, "a term") for term in terms])
    return columns, rows


def _is_collection(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)
