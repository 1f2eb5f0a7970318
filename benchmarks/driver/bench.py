"""Measures Baton, beside a libobjc2 if one is given. docs/benchmarks.md has the method."""

import argparse
import math
import os
import shlex
import shutil
import sys
from fnmatch import fnmatchcase
from pathlib import Path

from disassembly import check_work_is_kept
from measure import Runtime, Sampler
from process import BenchError, run
from report import Result, print_report
from rows import ROWS, Kind

ROOT = Path(__file__).resolve().parents[2]
RELEASE_BUILD = ROOT / "build" / "release"
BINARY = Path("benchmarks") / "baton_bench"
# Bytes do not vary, and a sample of the other two kinds takes long.
MOST_ROUNDS = {Kind.MEMORY: 1, Kind.SCALE: 7, Kind.PROGRAM: 7}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    add = parser.add_argument
    add("--peer", type=Path, metavar="DIR", help="a libobjc2: its prefix or its library's folder")
    add("--baton", type=Path, metavar="DIR", help="a Baton that is already built or installed")
    add("--rows", default="*", metavar="LIST", help="names or patterns, as in 'tree,weak-*'")
    add("--threads", choices=("1", "2"), help="only the table without, or with, a second thread")
    add("--rounds", type=int, default=25, metavar="N", help="samples for each figure (default 25)")
    add("--time", type=float, default=0.02, metavar="S", help="seconds a sample (default 0.02)")
    add("--autogsdoc", nargs=2, metavar=("PROGRAM", "HEADERS"), help="time it on a header folder")
    add("--start-up", metavar="COMMAND", help="time a Foundation program that exits at once")
    add("--strict", action="store_true", help="exit with status 1 if a goal is missed")
    add("--list", action="store_true", help="print the names of the rows")
    arguments = parser.parse_args()
    if arguments.rounds < 1 or not 0 < arguments.time < math.inf:
        parser.error("--rounds and --time must be positive")
    return arguments


def find_program(name: str) -> str:
    found = shutil.which(name)
    if found is None:
        raise BenchError(f"there is no program '{name}'")
    return os.path.abspath(found)


def program_commands(arguments: argparse.Namespace) -> dict[str, list[str]]:
    commands = {}
    if arguments.autogsdoc:
        program, folder = arguments.autogsdoc
        headers = sorted(header.name for header in Path(folder).glob("*.h"))
        if not headers:
            raise BenchError(f"there are no headers in {folder}")
        options = ["-Project", "Foundation", "-DocumentationDirectory", "."]
        options += ["-HeaderDirectory", os.path.abspath(folder)]
        commands["autogsdoc"] = [find_program(program), *options, *headers]
    if arguments.start_up:
        try:
            program, *options = shlex.split(arguments.start_up)
        except ValueError as error:
            raise BenchError(f"--start-up needs a command, not '{arguments.start_up}'") from error
        commands["start-up"] = [find_program(program), *options]
    return commands


def plan(arguments: argparse.Namespace, programs: dict[str, list[str]]) -> list[Result]:
    left_out = {"1": Kind.THREADED, "2": Kind.ALONE}.get(arguments.threads)
    available = [
        Result(row, kind)
        for kind in Kind
        for row in ROWS
        if kind in row.goals and kind is not left_out
        if kind is not Kind.PROGRAM or row.name in programs
    ]
    names: set[str] = set()
    for pattern in map(str.strip, arguments.rows.split(",")):
        matches = {result.row.name for result in available if fnmatchcase(result.row.name, pattern)}
        if not matches:
            raise BenchError(f"no row of this run matches '{pattern}'; --list names them all")
        names |= matches
    kinds = {result.kind for result in available if result.row.name in names}
    return [
        result
        for result in available
        if result.row.name in names or (result.row.is_baseline and result.kind in kinds)
    ]


def find_or_build_binary(baton: Path | None) -> Path:
    if baton is not None and (baton / BINARY).is_file():
        return (baton / BINARY).absolute()
    print(f"Building in {RELEASE_BUILD}", file=sys.stderr)
    run(["cmake", "--preset", "release", "-DBATON_BENCHMARKS=ON"], folder=ROOT)
    run(["cmake", "--build", RELEASE_BUILD, "--target", "baton_bench"])
    return RELEASE_BUILD / BINARY


def take_samples(
    results: list[Result], sampler: Sampler, rounds: int, baton: Runtime, peer: Runtime | None
) -> None:
    """Rounds are outermost, so that a slow spell of the machine spoils one sample of a row."""
    for number in range(rounds):
        if sys.stderr.isatty():
            print(f"Round {number + 1} of {rounds}", end="\r", file=sys.stderr)
        for result in results:
            if number >= MOST_ROUNDS.get(result.kind, rounds):
                continue
            turns = [(baton, result.baton)] + ([(peer, result.peer)] if peer else [])
            for runtime, samples in reversed(turns) if number % 2 else turns:
                samples.append(sampler.sample(result.row, result.kind, runtime))


def main() -> int:
    arguments = parse_arguments()
    if arguments.list:
        print("\n".join(row.name for row in ROWS))
        return 0
    programs = program_commands(arguments)
    results = plan(arguments, programs)
    peer = Runtime.find("the peer", arguments.peer) if arguments.peer else None
    baton = Runtime.find("Baton", arguments.baton) if arguments.baton else None
    binary = find_or_build_binary(arguments.baton)
    baton = baton or Runtime.find("Baton", RELEASE_BUILD)
    check_work_is_kept(binary)

    print(f"Baton: {baton.library}")
    if peer:
        print(f"Peer:  {peer.library}")
    print(f"Rounds: {arguments.rounds}; figures are medians", flush=True)
    take_samples(results, Sampler(binary, arguments.time, programs), arguments.rounds, baton, peer)
    all_met = print_report(results)
    return 1 if arguments.strict and not all_met else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except BenchError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
