"""How a token game's places, names and weights are written in its rules file."""

import json
import os
import subprocess
import sys
from collections import namedtuple
from fractions import Fraction
from pathlib import Path
from typing import Any

import pytest

import playcount as pc

SCRIPT = """
import collections, dataclasses, enum, sys, playcount as pc

@dataclasses.dataclass(frozen=True)
class Node:
    members: frozenset

class Plain:
    pass

class Shown:
    def __init__(self, members):
        self.members = members
    def __repr__(self):
        return f"Shown({self.members})"

Edge = collections.namedtuple("Edge", "ends")
letters, colours = frozenset("abcdefg"), frozenset(enum.Enum("Colour", "red green blue grey"))
places = [
    letters, (1, letters), Node(letters), Edge(letters), Shown(letters), colours,
    frozenset([letters, frozenset("xyz"), None, b"q"]), frozenset(zip("abcd", range(4))),
    Plain(), Plain(), (Plain(), 1), frozenset([Plain(), Plain()]), lambda: 0,
]
moves = [{"take": {place: 1}, "name": place} for place in places]
moves.append({"take": dict.fromkeys(set(places), 1)})
game = pc.TokenGame(dict.fromkeys(places, 1), moves)
print(game.to_json(), pc.paths(game, to=int(sys.argv[2]), work_dir=sys.argv[1])[:2])
"""


def test_every_process_writes_the_same_rules_and_resumes_the_folder(tmp_path: Path) -> None:
    printed = {
        subprocess.check_output(
            [sys.executable, "-c", SCRIPT, tmp_path, seed],
            env=os.environ | {"PYTHONHASHSEED": seed},
            text=True,
        )
        for seed in "123"
    }
    assert len(printed) == 1
    assert "frozenset({'a','b','c','d','e','f','g'})" in printed.pop()


@pytest.mark.parametrize(
    "place",
    [
        (0, 1),
        ("a, b", None),
        ("an object at 0x1f", "{"),
        frozenset([8, 1, 10, 9]),
        frozenset([(10, 2), (9, 3), (0, 1)]),
        (frozenset([frozenset([16, 2]), frozenset([10, 9])]), "a"),
        frozenset([Fraction(1, 3), 0.5, 10, 9]),
        frozenset(["alone"]),
        namedtuple("Edge", "ends")(frozenset([10, 9])),
    ],
)
def test_a_place_whose_repr_is_stable_is_written_by_it(place: Any) -> None:
    written = json.loads(pc.TokenGame({place: 1}, []).to_json())["start"]
    assert list(written) == [repr(place).replace(", ", ",")]


@pytest.mark.parametrize("sign", [1, -1])
def test_a_weight_may_be_longer_than_python_prints(sign: int) -> None:
    weight = sign * 7**6000
    game = pc.TokenGame({"a": 2}, [{"take": {"a": 1}, "weight": weight}])
    assert pc.paths(game) == [1, weight, weight**2]
    assert pc.TokenGame.from_json(game.to_json()) == game
