"""Talks to baton_sweep (sweep/main.m), which times each case in a process of its own."""

import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from measure import Runtime
from process import BenchError

# Tells replies from anything that a runtime prints.
REPLY_MARK = "= "
ABSENT = "absent"


@dataclass(frozen=True)
class Case:
    number: int
    functions: tuple[str, ...]
    variant: str
    shape: str
    # Zero if nothing grows.
    usual_size: int

    @property
    def name(self) -> str:
        shape = self.shape if self.usual_size else ""
        return "/".join(filter(None, ("+".join(self.functions), self.variant, shape)))


@dataclass(frozen=True)
class Server:
    runtime: Runtime
    requests: IO[str]
    replies: IO[str]

    def reply(self) -> str:
        while line := self.replies.readline():
            if line.startswith(REPLY_MARK):
                return line.removeprefix(REPLY_MARK).rstrip("\n")
        raise BenchError(f"on {self.runtime.name}, baton_sweep ended early")

    def ask(self, request: str) -> str:
        print(request, file=self.requests, flush=True)
        return self.reply()

    def cases(self) -> list[Case]:
        self.runtime.check_is(self.ask("list"), "baton_sweep")
        lines = (line.split("\t") for line in iter(self.reply, "end"))
        return [
            Case(number, tuple(functions.split("+")), variant, shape, int(size))
            for number, (functions, variant, shape, size) in enumerate(lines)
        ]

    def time(self, case: Case, size: int, threads: int, seconds: float) -> dict[str, float] | str:
        """The cold time and any warm one, or else why there are none."""
        reply = self.ask(f"time {case.number} {size} {threads} {seconds}")
        if not reply[0].isdigit():
            return reply.removeprefix("failed: ")
        times = zip(("cold", "warm"), map(float, reply.split()), strict=True)
        return {warmth: time for warmth, time in times if time > 0}


@contextmanager
def serve(binary: Path, runtime: Runtime, is_quiet: bool = False) -> Iterator[Server]:
    environment = runtime.environment()
    environment.pop("LD_BIND_NOW", None)
    try:
        with subprocess.Popen(
            [binary],
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL if is_quiet else None,
            text=True,
            errors="replace",
        ) as process:
            assert process.stdin and process.stdout
            yield Server(runtime, process.stdin, process.stdout)
    except OSError as error:
        raise BenchError(f"cannot run {binary} on {runtime.name}: {error.strerror}") from error
