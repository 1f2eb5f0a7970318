"""Measures what tracking objects and writing a heap snapshot cost. libobjc2 has neither."""

import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from process import milliseconds_to_run, run

OBJECTS = 1_000_000
TRACKING = {"OBJC_TRACK_OBJECTS": "YES"}


@dataclass(frozen=True)
class Snapshot:
    milliseconds: float
    peak_bytes: float
    file_bytes: int


def take_snapshot(command: Sequence[str], environment: Mapping[str, str], count: int) -> Snapshot:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "bench.heapsnapshot"
        milliseconds, peak = run([*command, str(count), file], {**environment, **TRACKING}).split()
        return Snapshot(float(milliseconds), float(peak), file.stat().st_size)


def sample_heap_row(name: str, command: Sequence[str], environment: Mapping[str, str]) -> float:
    if name == "tracked-autogsdoc":
        tracked = milliseconds_to_run(command, {**environment, **TRACKING})
        return tracked / milliseconds_to_run(command, environment)
    snapshot = take_snapshot(command, environment, OBJECTS)
    if name == "snapshot-scale":
        smaller = take_snapshot(command, environment, OBJECTS // 10)
        return snapshot.milliseconds / smaller.milliseconds
    if name == "snapshot-memory":
        _, untracked_peak = run([*command, str(OBJECTS)], environment).split()
        return (snapshot.peak_bytes - float(untracked_peak)) / OBJECTS
    return snapshot.file_bytes / OBJECTS if name == "snapshot-file" else snapshot.milliseconds
