"""Takes one sample of one row on one runtime, always in a fresh process."""

import json
import os
import re
import statistics
from dataclasses import dataclass
from pathlib import Path

from heap import sample_heap_row
from process import BenchError, milliseconds_to_run, run
from programs import Commands
from rows import BYTE_KINDS, Column, Kind, Row

LIBRARY = "libobjc.so.4.6"
STARTS_PER_SAMPLE = 20


@dataclass(frozen=True)
class Runtime:
    name: str
    library: Path

    @staticmethod
    def find(name: str, folder: Path) -> "Runtime":
        """`folder` is a prefix, a build folder or the library's own folder."""
        for place in ("", "lib/", "lib64/", "lib/*-linux-*/", "runtime/"):
            for library in sorted(folder.glob(place + LIBRARY)):
                return Runtime(name, library.absolute())
        raise BenchError(f"there is no {LIBRARY} in {folder} or its lib folder")

    def plugin(self) -> Path | None:
        """That for the benchmark's compiler."""
        plugin = self.library.parent / "baton" / "inline-19.so"
        return plugin if plugin.is_file() else None

    def environment(self) -> dict[str, str]:
        folders = [str(self.library.parent), os.environ.get("LD_LIBRARY_PATH", "")]
        return {**os.environ, "LD_LIBRARY_PATH": ":".join(filter(None, folders))}

    def check_is(self, loaded: str, program: str | Path) -> None:
        if not Path(loaded).is_file() or not self.library.samefile(loaded):
            raise BenchError(f"{program} loads {loaded or 'no ' + LIBRARY}, not {self.library}")

    def check_is_loaded_by(self, program: str) -> None:
        listing = run(["ldd", program], self.environment())
        found = re.search(rf"{re.escape(LIBRARY)} => (.+) \(0x", listing)
        self.check_is(found[1] if found else "", program)


@dataclass(frozen=True)
class Sampler:
    benchmark: Commands
    programs: dict[str, Commands]
    seconds: float
    baton: Runtime
    peer: Runtime | None
    peer_has_plugin: bool

    def columns(self, row: Row, kind: Kind) -> list[Column]:
        is_program = kind in (Kind.PROGRAM, Kind.HEAP)
        built = self.programs.get(row.name, {}) if is_program else self.benchmark
        has_plugin = kind in (Kind.THREADED, Kind.PROGRAM) and not row.is_baseline
        is_wanted = {
            Column.PEER: self.peer is not None and kind is not Kind.HEAP,
            Column.BATON: True,
            Column.PLUGIN: has_plugin,
            Column.PEER_PLUGIN: has_plugin and self.peer_has_plugin,
        }
        return [column for column in built if is_wanted[column]]

    def runtime(self, column: Column) -> Runtime:
        is_peers = column in (Column.PEER, Column.PEER_PLUGIN)
        return self.peer if is_peers and self.peer else self.baton

    def sample(self, row: Row, kind: Kind, column: Column) -> float:
        if kind is Kind.PROGRAM:
            command, runtime = self.programs[row.name][column], self.runtime(column)
            runs = STARTS_PER_SAMPLE if row.name == "start-up" else 1
            if row.name != "scheduler-twin":
                runtime.check_is_loaded_by(command[0])
            environment = runtime.environment()
            return statistics.median(milliseconds_to_run(command, environment) for _ in range(runs))
        if kind is Kind.HEAP:
            command = self.programs[row.name][column]
            return sample_heap_row(row.name, command, self.baton.environment())
        if kind in BYTE_KINDS:
            return self.figure(row.name, "bytes", column)
        if kind is Kind.CLIFF:
            return self.figure(row.name, "nanoseconds", column)
        if kind is Kind.SCALE:
            small = self.figure(f"{row.name}/small", "real_time", column)
            return self.figure(f"{row.name}/large", "real_time", column) / small
        return self.figure(row.name, "real_time", column, second_thread=kind is not Kind.ALONE)

    def figure(self, name: str, key: str, column: Column, second_thread: bool = True) -> float:
        runtime = self.runtime(column)
        command = [
            *self.benchmark[column],
            f"--benchmark_filter=^{name}/",
            f"--benchmark_min_time={self.seconds}",
            "--benchmark_format=json",
            *(["--second_thread"] if second_thread else []),
        ]
        try:
            report = json.loads(run(command, runtime.environment()))
        except BenchError as error:
            raise BenchError(f"on {runtime.name}, {error}") from error
        runtime.check_is(report["context"]["runtime"], command[0])
        (result,) = report["benchmarks"]
        return float(result[key])
