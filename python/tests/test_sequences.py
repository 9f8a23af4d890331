"""Tables, files of terms, guessing and the identities."""

import errno
import os
import pickle
import subprocess
import sys
from fractions import Fraction
from math import comb
from pathlib import Path
from typing import Any

import pytest
from support import FIXTURES, STAIRS, grundy, published, rows

import playcount as pc

CATALAN = published("A000108")


@pytest.mark.parametrize("number", ["A000108", "A000272", "A002188", "A002846", "A257281"])
def test_published_terms(number: str) -> None:
    terms = published(number)
    assert pc.table(number, to=max(terms)) == terms
    assert pc.read_bfile(FIXTURES / "oeis" / f"{number}.txt") == terms
    assert pc.sequences()[number].offset == min(terms)
    assert pc.compare(terms, number)


def test_templates() -> None:
    assert pc.table("mozes:-n,2n+1,-n", 8, start=1) == {n: comb(2 * n, n) for n in range(1, 9)}
    grid = pc.table("nim:m,n", 3, of="nim-value")
    assert grid == {(m, n): m ^ n for m in range(4) for n in range(4)}
    assert pc.table("A000108", 20, modulus=7) == {n: CATALAN[n] % 7 for n in range(21)}


@pytest.mark.parametrize("path", sorted((FIXTURES / "pasted-terms").iterdir()), ids=str)
def test_pasted_terms(path: Path) -> None:
    terms = pc.read_terms(path)
    assert terms == pc.read_terms(path.read_text(encoding="utf-8"))
    values = list(terms.values() if isinstance(terms, dict) else terms)
    assert len(values) > 5 and values == list(CATALAN.values())[: len(values)]


def test_bfiles(tmp_path: Path) -> None:
    path = tmp_path / "b.txt"
    pc.write_bfile(path, {0: -5, -1: 10**5000})
    assert path.read_bytes() == b"-1 1" + b"0" * 5000 + b"\n0 -5\n"
    for refused in ({1: 1, 3: 2}, {}, [1, 2]):
        with pytest.raises(pc.InvalidError):
            pc.write_bfile(path, refused)
    assert pc.read_bfile(path) == {-1: 10**5000, 0: -5}
    pc.write_bfile(path, [7, 8], start=3)
    assert pc.read_terms(path) == {3: 7, 4: 8}


def test_a_printed_table_reads_back() -> None:
    assert pc.read_terms(str(CATALAN)) == pc.read_terms(str(list(CATALAN.items()))) == CATALAN


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on the size of files")
def test_a_full_disk_leaves_the_old_bfile(tmp_path: Path) -> None:
    path = tmp_path / "b.txt"
    pc.write_bfile(path, CATALAN)
    script = """if True:
        import resource, sys, playcount as pc
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
        try:
            pc.write_bfile(sys.argv[1], [10**40] * 9, start=0)
        except OSError as error:
            print(error.errno, error.filename)
    """
    printed = subprocess.check_output([sys.executable, "-c", script, path], text=True)
    assert printed == f"{errno.EFBIG} {path}\n"
    assert pc.read_bfile(path) == CATALAN and os.listdir(tmp_path) == ["b.txt"]


@pytest.mark.skipif(sys.platform != "linux", reason="needs links and modes")
def test_a_bfile_keeps_its_link_and_its_mode(tmp_path: Path) -> None:
    path, link = tmp_path / "b.txt", tmp_path / "link"
    path.touch(0o600)
    link.symlink_to(path)
    pc.write_bfile(link, CATALAN)
    assert link.is_symlink() and path.stat().st_mode & 0o777 == 0o600
    assert pc.read_bfile(path) == CATALAN
    with pytest.raises(FileNotFoundError):
        pc.write_bfile(tmp_path / "missing" / "b.txt", CATALAN)


def test_triangles_and_grids(tmp_path: Path) -> None:
    def written(array: Any, by: Any, start: int = 0) -> dict[int, int]:
        pc.write_bfile(tmp_path / "b.txt", array, start=start, by=by)
        return pc.read_bfile(tmp_path / "b.txt")

    pascal = [[comb(n, k) for k in range(n + 1)] for n in range(7)]
    cells = {(n, k): comb(n, k) for n in range(6, -1, -1) for k in range(n + 1)}
    for triangle in (pascal, cells, {n + 1: dict(enumerate(row)) for n, row in enumerate(pascal)}):
        assert written(triangle, "rows") == {n: published("A007318")[n] for n in range(28)}
    rooks = written(pc.table("nim:m,n", 5), "antidiagonals", 1)
    assert rooks == {n: published("A035002")[n] for n in range(1, 22)}

    grid = [[11, 12, 13, 14], [21, 22, 23, 24], [31, 32, 33, 34]]
    assert list(written(grid, "antidiagonals").values()) == [11, 12, 21, 13, 22, 31]
    assert list(written(grid, "ascending antidiagonals").values()) == [11, 21, 12, 31, 22, 13]
    assert list(written([[1, 2, 3], [4], [5]], "antidiagonals").values()) == [1, 2, 4]

    for array, by, cause in [
        ({(0, 0): 1, (0, 2): 1}, "rows", "the columns of row 0 jump from 0 to 2"),
        ({(0, 0): 1, (2, 0): 1}, "rows", "the rows jump from 0 to 2"),
        ({(0, 0): 1, (1, 1): 1}, "antidiagonals", "need a grid"),
        (pascal, "antidiagonals", "need a grid"),
        ([1, 2], "rows", "needs rows"),
        ("1, 2", "rows", "needs rows"),
        ([], "antidiagonals", "no terms"),
        (grid, "columns", "must be one of"),
    ]:
        with pytest.raises(pc.InvalidError, match=cause):
            written(array, by)
    with pytest.raises(TypeError, match='give by="rows"'):
        written(grid, None)


@pytest.mark.parametrize("of", [None, "plays", "nim-value", "shortest", "longest", "ends"])
@pytest.mark.parametrize("modulus", [None, 3])
def test_a_function_to_games_gives_its_template(of: Any, modulus: int | None) -> None:
    expected = pc.table("wythoff:n,2", 6, start=1, of=of, modulus=modulus)
    for function in (lambda n: f"wythoff:{n},2", lambda n: pc.Position(f"wythoff:{n},2")):
        assert pc.table(function, 6, start=1, of=of, modulus=modulus) == expected


def test_tables_of_functions() -> None:
    values = {n: published("A002188")[n] for n in range(1, 13)}
    assert pc.table(grundy, 12, start=1, of="nim-value") == values
    assert pc.table(lambda n: -n, 3, modulus=3) == {0: 0, 1: 2, 2: 1, 3: 0}
    with pytest.raises(TypeError, match="term 0"):
        pc.table(lambda n: n / 2, 3)
    with pytest.raises(pc.UnsupportedError):
        pc.table(abs, 3, of="longest")
    with pytest.raises(pc.OutOfRangeError):
        pc.table(abs, 3, start=4)
    with pytest.raises(StopIteration):
        pc.table(lambda n: next(iter(range(n, 2))), 3)


def test_comparing_with_a_function() -> None:
    assert pc.compare(CATALAN, lambda n: comb(2 * n, n) // (n + 1))
    assert pc.compare([1, 1, 2, 3, 6], STAIRS.at) == pc.Comparison(
        "differs", 0, 4, 4, 5, None, None
    )
    assert pc.compare([2, 3, 5, 8], STAIRS.at).matching_start == 2
    assert pc.compare({1: 6, 2: 4}, lambda n: 12 // n).matching_start == 2
    early = pc.compare({-1: 1, 0: 1, 1: 2}, STAIRS.at)
    assert (early.verdict, early.matching_start) == ("starts early", 0)
    large = pc.compare([1, 0], lambda n: f"sprouts:{1 + n * 10**12}")
    assert (large.verdict, large.index) == ("unchecked", 1) and large.cause
    with pytest.raises(ZeroDivisionError):
        pc.compare([1], lambda n: 1 // n)


def test_compare_and_identify() -> None:
    shifted = pc.compare({n + 1: term for n, term in CATALAN.items()}, "A000108")
    assert (bool(shifted), shifted.matching_start) == (False, 0)
    found = pc.identify([4, 56, 1712], seconds=2)
    assert ("A261747", [2]) in [(it.sequence.oeis, it.starts) for it in found]


@pytest.mark.parametrize(("what", "to", "order", "degree"), rows("recurrences.tsv")[:5])
def test_recurrences(what: str, to: str, order: str, degree: str) -> None:
    found = pc.guess(what, to=int(to))
    recurrence = found.recurrence
    assert recurrence and (recurrence.order, recurrence.degree) == (int(order), int(degree))
    assert found.next_terms(2) == pc.table(what, int(to) + 2, start=int(to) + 1)


def test_each_shape() -> None:
    catalan = pc.guess(CATALAN)
    assert catalan.closed_form and catalan.closed_form.fit[:2] == (0, max(CATALAN))
    assert catalan.algebraic and catalan.algebraic.degree == 2
    assert catalan.growth and (catalan.growth.mu, catalan.growth.alpha) == (4, -1.5)
    triangular = pc.guess([comb(n, 2) for n in range(3, 20)], start=3).polynomial
    assert triangular and triangular.coefficients == [0, Fraction(-1, 2), Fraction(1, 2)]
    fibonacci = pc.guess(lambda n: pc.count(STAIRS.at(n)), to=30).rational
    assert fibonacci and (fibonacci.numerator, fibonacci.denominator) == ([1], [1, -1, -1])
    period = pc.guess([2**n for n in range(40)], modulus=7).period
    assert period and period.length == 3
    nothing = pc.guess("2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53")
    assert not nothing.is_found and nothing.ruled_out


@pytest.mark.parametrize("name", pc.identities())
def test_identities(name: str) -> None:
    to = 13 if name in ("chocolate-5", "chocolate-11") else 5  # These two start late.
    verdict = pc.verify(name, to)
    assert verdict and verdict.sizes and verdict.sizes[1] <= to


def test_an_identity_that_was_not_checked_does_not_hold() -> None:
    verdict = pc.verify("chocolate-5", to=5)
    assert not verdict and "not checked" in str(verdict)


def test_a_guess_pickles() -> None:
    found = pc.guess(CATALAN)
    copy = pickle.loads(pickle.dumps(found))
    assert copy == found
    with pytest.raises(pc.UnsupportedError):
        copy.next_terms(1)
