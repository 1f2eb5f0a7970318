"""Runs other programs, and turns their failures into one kind of error."""

import shlex
import subprocess
import tempfile
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


class BenchError(Exception):
    """A failure that the user can act on, reported without a traceback."""


def run(
    command: Sequence[str | Path],
    environment: Mapping[str, str] | None = None,
    folder: Path | None = None,
) -> str:
    """Returns the command's standard output."""
    words = [str(word) for word in command]
    try:
        done = subprocess.run(
            words,
            env=environment,
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            check=False,
        )
    except OSError as error:
        raise BenchError(f"cannot run {words[0]}: {error.strerror}") from error
    if done.returncode != 0:
        output = "\n".join((done.stdout + done.stderr).splitlines()[-30:])
        raise BenchError(f"{shlex.join(words[:8])} ended with status {done.returncode}\n{output}")
    return done.stdout


def milliseconds_to_run(command: Sequence[str], environment: Mapping[str, str]) -> float:
    # An empty folder each time, or autogsdoc would find its output up to date.
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        run(command, environment, Path(folder))
        return (time.perf_counter() - start) * 1000
