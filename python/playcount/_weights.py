"""Weights that are fractions, and statistics that are tuples."""

from collections.abc import Iterable
from fractions import Fraction
from numbers import Rational
from typing import Any

from ._arguments import integer
from ._errors import InvalidError, TooLargeError


class NotAnInteger(TypeError):
    """A weight or a statistic gave another kind of value. The question may be asked again for it."""

    def __init__(self, name: str, value: object) -> None:
        other = "a Fraction" if name == "weight" else "a tuple of integers"
        super().__init__(f"{name} must give an integer or {other}, not {type(value).__name__}")
        self.name, self.value = name, value


def is_fraction(value: object) -> bool:
    """Whether it is an exact number of a type other than an integer's, such as a `Fraction`."""
    return isinstance(value, Rational) and not hasattr(value, "__index__") or _is_sages(value)


def _is_sages(value: object) -> bool:
    """Sage's rationals have `__index__` too, and their parts are methods."""
    return callable(denominator := getattr(value, "denominator", None)) and denominator() != 1


def fraction(value: Any, name: str) -> Fraction:
    if not is_fraction(value):
        return Fraction(integer(value, name))
    parts = (it() if callable(it) else it for it in (value.numerator, value.denominator))
    return Fraction(*(integer(part, name) for part in parts))


def quotient(numerator: int, denominator: int) -> Any:
    """An `int` if it is whole, and otherwise a `Fraction`."""
    return numerator if denominator == 1 else _whole_if_it_is(Fraction(numerator, denominator))


def _whole_if_it_is(number: Fraction) -> int | Fraction:
    return number.numerator if number.denominator == 1 else number


class Packing:
    """Several statistics as the digits of one integer of 64 bits, whose sum then holds all of theirs."""

    def __init__(self, length: int) -> None:
        if not 1 <= length <= 31:
            raise InvalidError(f"a statistic is a tuple of 1 to 31 integers, not of {length}")
        self.length, self.bits, self.largest = length, 63 // length, 0

    def pack(self, statistic: Any) -> int:
        if not isinstance(statistic, tuple) or len(statistic) != self.length:
            raise InvalidError(f"every statistic must be a tuple of {self.length}: {statistic!r}")
        packed = 0
        for each in statistic:
            digit = integer(each, "a statistic")
            self.largest = max(self.largest, abs(digit))
            packed = (packed << self.bits) + digit
        self._check(1)
        return packed

    def unpack_all(self, terms: Iterable[dict[int, Any]]) -> list[dict[tuple[int, ...], Any]]:
        unpacked = []
        for moves, term in enumerate(terms):
            if term:
                self._check(moves)
            unpacked.append({self._unpack(packed): paths for packed, paths in term.items()})
        return unpacked

    def _check(self, moves: int) -> None:
        if moves * self.largest >= 1 << self.bits - 1:
            raise TooLargeError(
                f"each of {self.length} statistics must stay within {self.bits} bits, "
                f"and {moves} moves of up to {self.largest} may not"
            )

    def _unpack(self, packed: int) -> tuple[int, ...]:
        sums, half = [], 1 << self.bits - 1
        for _ in range(self.length):
            packed, digit = divmod(packed + half, 2 * half)
            sums.append(digit - half)
        return tuple(reversed(sums))
