"""Rational generating functions, and their far terms."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any, SupportsIndex, TypeAlias, Unpack

from . import _native
from ._arguments import Limits, job, optional, whole
from ._weights import quotient

Parts: TypeAlias = tuple[int, list[int], list[int]]
"""A power of x, and the whole coefficients of a numerator and a denominator."""


def far_term(parts: Parts, n: SupportsIndex, modulus: SupportsIndex | None, limits: Limits) -> Any:
    residue = optional(modulus, "modulus", 1)
    return quotient(*_native.function_term(parts, whole(n, "n"), residue, job(limits)))


@dataclass(frozen=True, repr=False)
class GeneratingFunction:
    """A proved quotient of polynomials, in lowest terms. `str` gives a line for the OEIS.

    Coefficients are by rising power, and the denominator starts with 1. They are `Fraction`s only
    where weights are.
    """

    _parts: Parts

    def _side(self, coefficients: list[int]) -> list[int | Fraction]:
        return [quotient(it, self._parts[2][0]) for it in coefficients]

    @property
    def numerator(self) -> list[int | Fraction]:
        """It is empty if every term is 0."""
        return self._side(self._parts[1])

    @property
    def denominator(self) -> list[int | Fraction]:
        """Its length, less one, is the order of the recurrence."""
        return self._side(self._parts[2])

    @property
    def expression(self) -> str:
        """What PARI/GP reads."""
        return _native.function_expression(self._parts)

    def term(
        self, n: SupportsIndex, modulus: SupportsIndex | None = None, **limits: Unpack[Limits]
    ) -> Any:
        """The coefficient of x^n, in time that grows with log n if there is a `modulus`."""
        return far_term(self._parts, n, modulus, limits)

    def __str__(self) -> str:
        return f"G.f.: {self.expression}"

    def __repr__(self) -> str:
        return f"<GeneratingFunction: {self.expression}>"
