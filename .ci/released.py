"""Checks that what the last release's manual shows still works with this checkout.

    python3 .ci/released.py

It takes the README, `docs/` and the examples from that release's commit. It runs their Rust as a
dependent crate, their Python against the installed package, and their console sessions with the
program. `upgrade.patch` first applies the upgrade steps that the changelog gives, and nothing else.
"""

import doctest
import io
import os
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

RELEASE = "3fccfd0"
ROOT = Path(__file__).resolve().parent.parent
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")).resolve()

MANIFEST = f"""
[package]
name = "released"
edition = "2024"

[workspace]

[features]
default = ["serde"]
serde = []

[dependencies]
playcount = {{ path = "{ROOT}", features = ["cli", "proptest"] }}
proptest = {{ version = "1", default-features = false, features = ["std"] }}
serde = {{ version = "1", features = ["derive"] }}
sigpipe = "0.1"
"""


def run(*command: str | Path, folder: Path) -> str:
    """Runs a command that must succeed, and gives its output."""
    return subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE, text=True).stdout


def blocks(page: Path, language: str) -> list[str]:
    text = page.read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def check_rust(folder: Path, pages: list[Path]) -> None:
    # The guide's steps build on each other, and are the example `polygon`.
    pages = [page for page in pages if page.name != "guide.md" and blocks(page, "rust.*?")]
    items = (
        f'#[doc = include_str!("{page}")]\npub struct Page{k};\n' for k, page in enumerate(pages)
    )
    (folder / "src").mkdir()
    (folder / "src/lib.rs").write_text("".join(items))
    (folder / "Cargo.toml").write_text(MANIFEST)
    shutil.copy(ROOT / "Cargo.lock", folder)
    flags = ("--release", "--target-dir", TARGET)
    print(run("cargo", "test", "--doc", *flags, folder=folder))
    run("cargo", "build", "--examples", *flags, folder=folder)
    for example in sorted(folder.glob("examples/*.rs")):
        print(
            f"{example.name}: {run(TARGET / 'release/examples' / example.stem, folder=folder)[:60]!r}"
        )


def check_python(folder: Path, pages: list[Path]) -> None:
    os.chdir(folder)
    for page in pages:
        session = "\n".join(blocks(page, "pycon"))
        test = doctest.DocTestParser().get_doctest(session, {}, page.name, None, 0)
        if doctest.DocTestRunner().run(test).failed:
            sys.exit(f"{page.name}: its Python gives other results")
        for script in blocks(page, "python"):
            run(
                sys.executable,
                "-c",
                f"import math, numba, playcount as pc\n{script}",
                folder=folder,
            )
    print(run(sys.executable, "python/examples/records.py", "A213242", "12", folder=folder))


def check_sessions(folder: Path, pages: list[Path]) -> None:
    """Replays each `$ playcount …` whose output is shown."""
    run("cargo", "build", "--release", "--features=cli", "--target-dir", TARGET, folder=ROOT)
    (folder / "walk.json").write_text(blocks(folder / "docs/tokens.md", "json")[0])
    os.environ["PATH"] = f"{TARGET / 'release'}{os.pathsep}{os.environ['PATH']}"
    for page in pages:
        for session in blocks(page, "(?:console|text)"):
            shown = re.findall(r"^\$ (playcount .*)\n((?:(?!\$ ).*\n)+)", session, re.MULTILINE)
            for command, output in shown:
                print(command)
                if (printed := run("sh", "-c", command, folder=folder)) != output:
                    sys.exit(f"{page.name}: `{command}` prints\n{printed}")


def main() -> None:
    paths = ("README.md", "docs", "examples", "python/examples")
    archive = subprocess.check_output(["git", "archive", RELEASE, *paths], cwd=ROOT)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
            tar.extractall(folder, filter="data")
        run("git", "apply", "--allow-empty", ROOT / ".ci/upgrade.patch", folder=folder)
        pages = [folder / "README.md", *sorted(folder.glob("docs/*.md"))]
        check_rust(folder, pages)
        check_python(folder, pages)
        check_sessions(folder, pages)


if __name__ == "__main__":
    main()
