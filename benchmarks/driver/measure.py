"""Takes one sample of one row on one runtime, always in a fresh process."""

import json
import os
import re
import statistics
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from process import BenchError, run
from rows import Kind, Row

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
    binary: Path
    seconds: float
    # The command of each whole-program row that the user supplied.
    programs: dict[str, list[str]]

    def sample(self, row: Row, kind: Kind, runtime: Runtime) -> float:
        if kind is Kind.PROGRAM:
            command = self.programs[row.name]
            runs = STARTS_PER_SAMPLE if row.name == "start-up" else 1
            runtime.check_is_loaded_by(command[0])
            return statistics.median(milliseconds_to_run(command, runtime) for _ in range(runs))
        if kind is Kind.MEMORY:
            return self.figure(row.name, "bytes", runtime)
        if kind is Kind.SCALE:
            small = self.figure(f"{row.name}/small", "real_time", runtime)
            return self.figure(f"{row.name}/large", "real_time", runtime) / small
        return self.figure(row.name, "real_time", runtime, second_thread=kind is not Kind.ALONE)

    def figure(self, name: str, key: str, runtime: Runtime, second_thread: bool = True) -> float:
        command = [
            str(self.binary),
            f"--benchmark_filter=^{name}/",
            f"--benchmark_min_time={self.seconds}",
            "--benchmark_format=json",
            *(["--second_thread"] if second_thread else []),
        ]
        try:
            report = json.loads(run(command, runtime.environment()))
        except BenchError as error:
            raise BenchError(f"on {runtime.name}, {error}") from error
        runtime.check_is(report["context"]["runtime"], self.binary)
        (result,) = report["benchmarks"]
        return float(result[key])


def milliseconds_to_run(command: Sequence[str], runtime: Runtime) -> float:
    # An empty folder each time, or autogsdoc would find its output up to date.
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        run(command, runtime.environment(), Path(folder))
        return (time.perf_counter() - start) * 1000
