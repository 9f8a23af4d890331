"""Tailless vectors: one player's bids in a game of FootSteps.

A tailless vector has non-negative entries, a sum of at least 1, and only zeros after a zero.

>>> tailless.total(2, 3)  # 1,0  2,0  3,0  1,1  1,2  2,1
6
"""

from fractions import Fraction
from typing import SupportsIndex

from . import _native
from ._arguments import job, whole

__all__ = ["mean_entries", "mean_sum", "n3", "nu", "total"]


def nu(k: SupportsIndex, j: SupportsIndex) -> int:
    """The vectors with the sum k and j non-zero entries: C(k - 1, j - 1), where nu(0, 0) is 1.

    >>> nu(4, 2)  # 1,3  2,2  3,1
    3
    """
    return _native.tailless_nu(whole(k, "k"), whole(j, "j"), job({}))


def total(length: SupportsIndex, max_sum: SupportsIndex) -> int:
    """The vectors of `length` entries with a sum of at most `max_sum`."""
    return _native.tailless_total(whole(length, "length"), whole(max_sum, "max_sum"), job({}))


def n3(max_sum: SupportsIndex) -> int:
    """N₃: the vectors with a sum of at most `max_sum`, and three or more non-zero entries.

    A win at FootSteps takes three bids.

    >>> n3(50)
    1125899906841348
    """
    return _native.tailless_n3(whole(max_sum, "max_sum"), job({}))


def mean_entries(max_sum: SupportsIndex) -> Fraction:
    """The mean number of non-zero entries of the vectors that `n3` counts."""
    return _native.tailless_mean_entries(whole(max_sum, "max_sum"), job({}))


def mean_sum(max_sum: SupportsIndex) -> Fraction:
    """The mean sum of the vectors that `n3` counts."""
    return _native.tailless_mean_sum(whole(max_sum, "max_sum"), job({}))
