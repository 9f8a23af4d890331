"""The counts of tailless vectors, against a list of them."""

import itertools
from fractions import Fraction

import pytest

import playcount as pc
from playcount import tailless

MAX_SUM = 6
# The non-zero entries of each vector.
VECTORS = [
    entries
    for length in range(1, MAX_SUM + 1)
    for entries in itertools.product(range(1, MAX_SUM + 1), repeat=length)
    if sum(entries) <= MAX_SUM
]


def test_the_counts() -> None:
    for k, j in itertools.product(range(1, MAX_SUM + 1), repeat=2):
        assert tailless.nu(k, j) == sum(sum(it) == k and len(it) == j for it in VECTORS)
        assert tailless.total(j, k) == sum(sum(it) <= k and len(it) <= j for it in VECTORS)


def test_n3_and_its_means() -> None:
    long = [it for it in VECTORS if len(it) >= 3]
    assert tailless.n3(MAX_SUM) == len(long)
    assert tailless.mean_entries(MAX_SUM) == Fraction(sum(map(len, long)), len(long))
    assert tailless.mean_sum(MAX_SUM) == Fraction(sum(map(sum, long)), len(long))


def test_refusals() -> None:
    with pytest.raises(pc.InvalidError, match="3 or more"):
        tailless.mean_sum(2)
    with pytest.raises(pc.TooLargeError):
        tailless.n3(10**15)
