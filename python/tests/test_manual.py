"""The examples of the manual and of the docstrings, and the names that the package offers."""

import doctest
import re
from pathlib import Path

import pytest
from support import ROOT

import playcount as pc
from playcount import footsteps, tailless

ALIASES = ("Outcome", "Player", "Side")
PUBLIC = {
    "playcount": pc,
    "list": pc.list,
    **{name: getattr(pc, name) for name in pc.__all__ if name not in ALIASES},
    **{f"footsteps.{name}": getattr(footsteps, name) for name in footsteps.__all__},
    **{f"tailless.{name}": getattr(tailless, name) for name in tailless.__all__},
}


def run(text: str, name: str, names: dict[str, object]) -> int:
    examples = doctest.DocTestParser().get_doctest(text, names, name, None, 0)
    result = doctest.DocTestRunner().run(examples)
    assert not result.failed
    return result.attempted


@pytest.mark.parametrize(
    "name",
    [
        "README",
        "docs/python",
        "docs/python-guide",
        "docs/own-games",
        "docs/tilings",
        "docs/partisan",
    ],
)
def test_the_manual(name: str, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    page = (ROOT / f"{name}.md").read_text(encoding="utf-8")
    blocks = re.findall(r"^```pycon\n(.*?)^```", page, re.DOTALL | re.MULTILINE)
    assert run("\n".join(blocks), name, {}) == page.count(">>> ") > 0


@pytest.mark.parametrize("name", PUBLIC)
def test_docstrings(name: str) -> None:
    text = PUBLIC[name].__doc__
    assert text
    module = getattr(pc, name.partition(".")[0]) if "." in name else pc
    assert run(text, name, dict(vars(module))) == text.count(">>> ")
