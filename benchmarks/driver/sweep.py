"""Runs the sweep: each often-called function, cold and warm, on one thread and two."""

import sys
from contextlib import ExitStack
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from measure import Runtime
from process import BenchError
from sweep_report import Trial
from sweep_server import Case, serve

# A case that looks slow is measured until it does not, up to this many more times.
MOST_EXTRA_ROUNDS = 12
# Noise does not make a case slow this many times out of as many.
CONCLUSIVE_ROUNDS = 7


def select(cases: list[Case], patterns: str) -> list[Case]:
    """A pattern matches a case's whole name, or any function that it times."""
    chosen: set[Case] = set()
    for pattern in map(str.strip, patterns.split(",")):
        matches = {
            case
            for case in cases
            if any(fnmatchcase(name, pattern) for name in (case.name, *case.functions))
        }
        if not matches:
            raise BenchError(f"no case matches '{pattern}'; --sweep --list names them all")
        chosen |= matches
    return sorted(chosen, key=lambda case: case.number)


def plan_trials(cases: list[Case], scales: list[int], thread_counts: list[int]) -> list[Trial]:
    return [
        Trial(case, size, threads)
        for case in cases
        for size in sorted({case.usual_size * scale for scale in scales})
        for threads in thread_counts
    ]


def is_in_doubt(trial: Trial) -> bool:
    return any(
        trial.slow_rounds(warmth) < max(CONCLUSIVE_ROUNDS, len(trial.baton.times[warmth]))
        for warmth in trial.slowdowns()
    )


@dataclass(frozen=True)
class Sweeper:
    binary: Path
    seconds: float
    baton: Runtime
    peer: Runtime | None

    def take_round(self, trials: list[Trial], number: int) -> None:
        """Starts new servers, so that no one layout of memory decides a figure."""
        if sys.stderr.isatty():
            print(f"Round {number + 1}: {len(trials)} trials   ", end="\r", file=sys.stderr)
        with ExitStack() as stack:
            baton = stack.enter_context(serve(self.binary, self.baton))
            peer = self.peer and stack.enter_context(serve(self.binary, self.peer, is_quiet=True))
            if peer:
                peer.cases()  # Checks that it loaded the runtime intended.
            for trial in trials:
                turns = [(baton, trial.baton)] + ([(peer, trial.peer)] if peer else [])
                for server, samples in reversed(turns) if number % 2 else turns:
                    if not samples.failure:
                        outcome = server.time(trial.case, trial.size, trial.threads, self.seconds)
                        samples.add(outcome)

    def measure(self, trials: list[Trial], rounds: int, settles_doubts: bool) -> None:
        for number in range(rounds):
            self.take_round(trials, number)
        for number in range(rounds, rounds + MOST_EXTRA_ROUNDS if settles_doubts else 0):
            if suspects := [trial for trial in trials if is_in_doubt(trial)]:
                self.take_round(suspects, number)
