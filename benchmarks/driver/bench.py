"""Measures Baton, beside a libobjc2 if one is given. docs/benchmarks.md has the method."""

import argparse
import math
import shutil
import sys
from fnmatch import fnmatchcase
from pathlib import Path

import programs
from chart import write_chart
from disassembly import check_work_is_kept
from measure import Runtime, Sampler
from process import ROOT, BenchError, run
from publish import CHART, publish_headlines, publish_section
from report import beside_another_baton, report, tables, verdicts, write_json
from results import Result, with_mean_of_programs
from rows import ROWS, Column, Kind
from sweep import Sweeper, plan_trials, select
from sweep_coverage import check_coverage
from sweep_report import print_sweep, summary
from sweep_server import serve

RELEASE_BUILD = ROOT / "build" / "release"
TARGETS = {"baton_bench": "baton_benchmarks", "baton_sweep": "baton_sweep"}
# Bytes do not vary, and a sample of the other kinds here takes long.
MOST_ROUNDS = {Kind.MEMORY: 1, Kind.CLIFF_MEMORY: 1, Kind.SCALE: 7, Kind.CLIFF: 7, Kind.HEAP: 5}
MOST_ROUNDS_OF_ROW = {"autogsdoc": 7, "start-up": 7}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    add = parser.add_argument
    add("--peer", type=Path, metavar="DIR", help="a libobjc2: its prefix or its library's folder")
    add("--against", type=Path, metavar="DIR", help="another Baton, to compare with row by row")
    add("--baton", type=Path, metavar="DIR", help="a Baton that is already built or installed")
    add("--rows", default="*", metavar="LIST", help="names or patterns, as in 'tree,weak-*'")
    add("--threads", choices=("1", "2"), help="only the table without, or with, a second thread")
    add("--rounds", type=int, metavar="N", help="samples for each figure (25; in the sweep, 3)")
    add("--time", type=float, metavar="S", help="seconds a sample (0.02; in the sweep, 0.0005)")
    add("--sweep", action="store_true", help="time every often-called function instead of the rows")
    add("--quick", action="store_true", help="with --sweep: one round, at the usual size only")
    add("--autogsdoc", nargs=2, metavar=("PROGRAM", "HEADERS"), help="time it on a header folder")
    add("--start-up", metavar="COMMAND", help="time a Foundation program that exits at once")
    add("--no-foundation", action="store_true", help="leave out the rows that need an SDK built")
    add("--output", type=Path, metavar="DIR", help="for results.json and chart.svg (build/bench)")
    add("--strict", action="store_true", help="exit with status 1 if a goal is missed")
    add("--publish", action="store_true", help="write the figures into the manual")
    add("--list", action="store_true", help="print the names of the rows")
    arguments = parser.parse_args()
    if arguments.quick and (arguments.strict or not arguments.sweep):
        parser.error("--quick needs --sweep, and is too rough for --strict")
    if arguments.sweep and (arguments.autogsdoc or arguments.start_up):
        parser.error("the sweep has no whole-program rows")
    if arguments.sweep and arguments.output:
        parser.error("the sweep only prints its figures")
    if arguments.against and (arguments.peer or arguments.strict):
        parser.error("--against takes the place of --peer, and has no goals for --strict")
    is_partial = arguments.rows != "*" or arguments.threads or arguments.quick
    lacks_sdk = not arguments.sweep and (arguments.no_foundation or arguments.baton)
    if arguments.publish and (not arguments.peer or is_partial or lacks_sdk):
        parser.error("--publish needs --peer, and a run of every row")
    if arguments.rounds is None:
        arguments.rounds = 1 if arguments.quick else 3 if arguments.sweep else 25
    if arguments.time is None:
        arguments.time = 0.0005 if arguments.sweep else 0.02
    if arguments.rounds < 1 or not 0 < arguments.time < math.inf:
        parser.error("--rounds and --time must be positive")
    return arguments


def users_programs(arguments: argparse.Namespace) -> dict[str, programs.Commands]:
    given: dict[str, programs.Commands] = {}
    if arguments.autogsdoc:
        program, folder = arguments.autogsdoc
        given |= programs.autogsdoc_rows(programs.autogsdoc_command(program, Path(folder)))
    if arguments.start_up:
        given["start-up"] = programs.commands(programs.start_up_command(arguments.start_up))
    return given


def sdk_programs(needed: set[str], folder: Path) -> dict[str, programs.Commands]:
    """An SDK can be built only on Debian, and the other rows do without it."""
    if not needed:
        return {}
    try:
        return programs.on_foundation(folder)
    except BenchError as error:
        if Path("/etc/debian_version").exists():
            raise BenchError(f"{error}\n--no-foundation leaves out the rows on it") from error
        print(f"note: without an SDK, {', '.join(sorted(needed))} are left out", file=sys.stderr)
        return {}


def plan(arguments: argparse.Namespace, left_out_rows: set[str]) -> list[Result]:
    left_out = {"1": Kind.THREADED, "2": Kind.ALONE}.get(arguments.threads)
    available = [
        Result(row, kind)
        for kind in Kind
        for row in ROWS
        if kind in row.goals and kind is not left_out
        if row.name not in left_out_rows
    ]
    names: set[str] = set()
    for pattern in map(str.strip, arguments.rows.split(",")):
        matches = {result.row.name for result in available if fnmatchcase(result.row.name, pattern)}
        if not matches:
            hint = "--list names them all, and functions need --sweep"
            raise BenchError(f"no row of this run matches '{pattern}'; {hint}")
        names |= matches
    kinds = {result.kind for result in available if result.row.name in names}
    return [
        result
        for result in available
        if result.row.name in names or (result.row.is_baseline and result.kind in kinds)
    ]


def find_or_build_binary(name: str, baton: Path | None, other_plugin: Path | None) -> Path:
    binary = Path("benchmarks") / name
    if baton is not None and (baton / binary).is_file():
        return (baton / binary).absolute()
    print(f"Building in {RELEASE_BUILD}", file=sys.stderr)
    options = ["-DBATON_BENCHMARKS=ON", f"-DBATON_OTHER_PLUGIN={other_plugin or ''}"]
    # The tests need tools that scripts/bench does not install. A folder that has them keeps them.
    if not (RELEASE_BUILD / "CTestTestfile.cmake").exists():
        options.append("-DBUILD_TESTING=OFF")
    run(["cmake", "--preset", "release", *options], folder=ROOT)
    run(["cmake", "--build", RELEASE_BUILD, "--target", TARGETS[name]])
    return RELEASE_BUILD / binary


def prepare(name: str, arguments: argparse.Namespace) -> tuple[Path, Runtime, Runtime | None]:
    """The binary of that name, Baton and any peer. A wrong folder is reported before the build."""
    peer = Runtime.find("the peer", arguments.peer) if arguments.peer else None
    other = Runtime.find("the other Baton", arguments.against) if arguments.against else None
    baton = Runtime.find("Baton", arguments.baton) if arguments.baton else None
    binary = find_or_build_binary(name, arguments.baton, other.plugin() if other else None)
    return binary, baton or Runtime.find("Baton", RELEASE_BUILD), peer or other


def print_heading(baton: Runtime, peer: Runtime | None, rounds: int) -> None:
    print(f"Baton: {baton.library}")
    if peer:
        print(f"Peer:  {peer.library}")
    print(f"Rounds: {rounds}; figures are medians", flush=True)


def take_samples(results: list[Result], sampler: Sampler, rounds: int) -> None:
    """Rounds are outermost, so that a slow spell of the machine spoils one sample of a row."""
    for number in range(rounds):
        if sys.stderr.isatty():
            print(f"Round {number + 1} of {rounds}", end="\r", file=sys.stderr)
        for result in results:
            row, kind = result.row, result.kind
            if number >= MOST_ROUNDS_OF_ROW.get(row.name, MOST_ROUNDS.get(kind, rounds)):
                continue
            columns = sampler.columns(row, kind)
            first = number % len(columns)
            for column in columns[first:] + columns[:first]:
                result.samples.setdefault(column, []).append(sampler.sample(row, kind, column))


def make_output_folder(chosen: Path | None) -> Path:
    folder = (chosen or ROOT / "build" / "bench").expanduser()
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BenchError(f"cannot make the folder {folder}: {error.strerror}") from error
    return folder


def run_rows(arguments: argparse.Namespace) -> int:
    given = users_programs(arguments)
    sdk_rows = set(programs.SDK_ROWS) - given.keys()
    left_out = sdk_rows if arguments.no_foundation or arguments.baton else set()
    # Its two columns are two programs, not two runtimes.
    results = plan(arguments, left_out | ({"scheduler-twin"} if arguments.against else set()))
    output = make_output_folder(arguments.output)
    binary, baton, peer = prepare("baton_bench", arguments)
    check_work_is_kept(binary)
    folder = binary.parent
    needed = sdk_rows & {result.row.name for result in results}
    commands = programs.without_foundation(folder) | sdk_programs(needed, folder) | given
    benchmark = programs.built_in(folder, binary.name)
    has_other_plugin = bool(arguments.against and peer and peer.plugin())
    sampler = Sampler(benchmark, commands, arguments.time, baton, peer, has_other_plugin)
    results = [
        result for result in results if Column.BATON in sampler.columns(result.row, result.kind)
    ]

    print_heading(baton, peer, arguments.rounds)
    take_samples(results, sampler, arguments.rounds)
    results = with_mean_of_programs(results)
    write_json(results, output / "results.json")
    if arguments.against:
        print(f"\n{tables(results, beside_another_baton)}\nresults.json is in {output}")
        return 0
    write_chart(results, peer is not None, output / "chart.svg")
    print(f"\n{report(results)}\nresults.json and chart.svg are in {output}")
    if arguments.publish:
        publish_section("rows", report(results))
        publish_headlines(results)
        shutil.copyfile(output / "chart.svg", CHART)
    return 1 if arguments.strict and not all(verdicts(results)) else 0


def run_sweep(arguments: argparse.Namespace) -> int:
    binary, baton, peer = prepare("baton_sweep", arguments)
    with serve(binary, baton) as server:
        cases = server.cases()
    check_coverage(cases, ROOT / "runtime" / "exports.txt", binary)
    cases = select(cases, arguments.rows)
    if arguments.list:
        print("\n".join(case.name for case in cases))
        return 0
    thread_counts = [int(arguments.threads)] if arguments.threads else [1, 2]
    trials = plan_trials(cases, [1] if arguments.quick else [1, 10], thread_counts)

    print_heading(baton, peer, arguments.rounds)
    sweeper = Sweeper(binary, arguments.time, baton, peer)
    sweeper.measure(trials, arguments.rounds, settles_doubts=not arguments.quick)
    print_sweep(trials, has_peer=peer is not None)
    if any(trial.baton.failure for trial in trials):
        raise BenchError("some cases failed on Baton")
    if arguments.publish:
        publish_section("sweep", summary(trials))
    return 1 if arguments.strict and any(trial.slowdowns() for trial in trials) else 0


def main() -> int:
    arguments = parse_arguments()
    if arguments.sweep:
        return run_sweep(arguments)
    if arguments.list:
        print("\n".join(row.name for row in ROWS))
        return 0
    return run_rows(arguments)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except BenchError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
