"""Builds the whole programs, and gives the command that each column runs."""

import os
import shlex
import shutil
import sys
from pathlib import Path

from process import ROOT, BenchError, run
from rows import FOUNDATION_PROGRAMS, PLAIN_PROGRAMS, Column

Commands = dict[Column, list[str]]
SOURCES = ROOT / "benchmarks" / "programs"
SDK_ROWS = (*FOUNDATION_PROGRAMS, "autogsdoc", "tracked-autogsdoc", "start-up")


def commands(plain: list[str], with_plugin: list[str] | None = None) -> Commands:
    """A binary that was not built has no column."""
    columns = {Column.PEER: plain, Column.BATON: plain, Column.PLUGIN: with_plugin}
    return {column: words for column, words in columns.items() if words and Path(words[0]).exists()}


def built_in(folder: Path, name: str) -> Commands:
    columns = commands([str(folder / name)], [str(folder / f"{name}_fast")])
    if (other := folder / f"{name}_other_fast").exists():
        columns[Column.PEER_PLUGIN] = [str(other)]
    return columns


def without_foundation(folder: Path) -> dict[str, Commands]:
    programs = {name: built_in(folder, name) for name in PLAIN_PROGRAMS}
    for figure in ("time", "memory", "file", "scale"):
        programs[f"snapshot-{figure}"] = built_in(folder, "snapshot")
    if (twin := folder / "scheduler_twin").exists():
        programs["scheduler-twin"] = {
            Column.PEER: [str(folder / "scheduler")],
            Column.BATON: [str(twin)],
        }
    return programs


def find_program(name: str) -> str:
    found = shutil.which(name)
    if found is None:
        raise BenchError(f"there is no program '{name}'")
    return os.path.abspath(found)


def autogsdoc_command(program: str, folder: Path) -> list[str]:
    headers = sorted(header.name for header in folder.glob("*.h"))
    if not headers:
        raise BenchError(f"there are no headers in {folder}")
    options = ["-Project", "Foundation", "-DocumentationDirectory", "."]
    return [find_program(program), *options, "-HeaderDirectory", os.path.abspath(folder), *headers]


def autogsdoc_rows(plain: list[str], with_plugin: list[str] | None = None) -> dict[str, Commands]:
    return {"autogsdoc": commands(plain, with_plugin), "tracked-autogsdoc": commands(plain)}


def start_up_command(text: str) -> list[str]:
    try:
        program, *options = shlex.split(text)
    except ValueError as error:
        raise BenchError(f"--start-up needs a command, not '{text}'") from error
    return [find_program(program), *options]


def on_foundation(folder: Path) -> dict[str, Commands]:
    """Installs an SDK without the plugin and one with it, and compiles into `folder` with each."""
    plain, fast = ROOT / "build" / "sdk-plain", ROOT / "build" / "sdk"
    print("Building Foundation with and without the plugin", file=sys.stderr)
    run([ROOT / "scripts" / "sdk", "--prefix", plain, "--no-plugin"])
    run([ROOT / "scripts" / "sdk", "--prefix", fast])
    names = ["start-up", *FOUNDATION_PROGRAMS]
    for name in names:
        sources = sorted((SOURCES / "foundation" / name.replace("-", "_")).glob("*.m"))
        for sdk, binary in ((plain, name), (fast, f"{name}_fast")):
            run([sdk / "bin" / "baton-cc", "-O2", *sources, "-o", folder / binary])
    headers = plain / "include" / "Foundation"
    tools = [autogsdoc_command(str(sdk / "bin" / "autogsdoc"), headers) for sdk in (plain, fast)]
    return autogsdoc_rows(*tools) | {name: built_in(folder, name) for name in names}
