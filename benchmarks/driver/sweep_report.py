"""Holds the sweep's samples, and prints its table and the cases that need attention."""

import statistics
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

from report import Line, table
from sweep_server import ABSENT, Case

# How many times the peer's time a case may take.
TOLERANCE = 1.1
# The share of the rounds that must find it slower than that.
AGREEMENT = 0.65


@dataclass
class Samples:
    """Those of one runtime, under "cold" and "warm". A failure ends the sampling."""

    times: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    failure: str = ""

    def add(self, outcome: dict[str, float] | str) -> None:
        if isinstance(outcome, str):
            self.failure = outcome
            self.times.clear()
        else:
            for warmth, time in outcome.items():
                self.times[warmth].append(time)

    def figure(self, warmth: str) -> str:
        if self.failure:
            return "none" if self.failure == ABSENT else "fails"
        median = statistics.median(self.times[warmth])
        return f"{median:,.{0 if median >= 100 else 1}f}"


@dataclass(frozen=True)
class Trial:
    case: Case
    size: int
    threads: int
    baton: Samples = field(default_factory=Samples)
    peer: Samples = field(default_factory=Samples)

    def slowdowns(self) -> dict[str, float]:
        """Baton's time over the peer's, where enough rounds agree that it is too long."""
        return {
            warmth: median_ratio(times, self.peer.times[warmth])
            for warmth, times in self.baton.times.items()
            if warmth in self.peer.times and self.slow_rounds(warmth) >= AGREEMENT * len(times)
        }

    def slow_rounds(self, warmth: str) -> int:
        rounds = zip(self.baton.times[warmth], self.peer.times[warmth], strict=True)
        return sum(baton > TOLERANCE * peer for baton, peer in rounds)

    def figures(self) -> dict[str, str]:
        sides = [side for side in (self.baton, self.peer) if side.failure or side.times]
        warmths = self.baton.times or self.peer.times or ("cold",)
        return {warmth: " / ".join(side.figure(warmth) for side in sides) for warmth in warmths}

    def slow_figures(self) -> dict[str, str]:
        figures = self.figures()
        return {
            warmth: f"{ratio:.2f}x ({figures[warmth]})"
            for warmth, ratio in self.slowdowns().items()
        }


def median_ratio(slow: list[float], fast: list[float]) -> float:
    """Compares within each round, so that a change in the machine's speed cancels out."""
    return statistics.median(a / b for a, b in zip(slow, fast, strict=True))


def print_trials(trials: list[Trial], cells: Callable[[Trial], dict[str, str]]) -> None:
    """One line for each case and size."""
    thread_counts = sorted({trial.threads for trial in trials})
    blank = {f"{warmth} {threads}": "" for threads in thread_counts for warmth in ("Cold", "Warm")}
    lines: dict[tuple[Case, int], dict[str, str]] = {}
    for trial in trials:
        start = {"Row": trial.case.name, "Size": f"{trial.size:,}" if trial.size else ""}
        line = lines.setdefault((trial.case, trial.size), start | blank)
        for warmth, cell in cells(trial).items():
            line[f"{warmth.title()} {trial.threads}"] = cell
    print(table([list(line.items()) for line in lines.values()]), end="")


def print_failures(title: str, failures: list[tuple[Trial, str]]) -> None:
    if failures:
        print(f"\n{title}\n")
    for line in dict.fromkeys(f"- {trial.case.name}: {why}" for trial, why in failures):
        print(line)


def worst_cases(trials: list[Trial], warmth: str) -> list[Line]:
    """A line for each function that is slow, or for those that are timed together."""
    slow = [trial for trial in trials if warmth in trial.slowdowns()]
    slow.sort(key=lambda trial: trial.slowdowns()[warmth], reverse=True)
    worst: dict[str, Trial] = {}
    for trial in slow:
        worst.setdefault(" with ".join(f"`{name}`" for name in trial.case.functions), trial)
    return [
        [
            ("Function", functions),
            ("Worst case", trial.case.name.partition("/")[2]),
            ("Size", f"{trial.size:,}" if trial.size else ""),
            ("Threads", str(trial.threads)),
            ("Baton", trial.baton.figure(warmth)),
            ("Peer", trial.peer.figure(warmth)),
        ]
        for functions, trial in worst.items()
    ]


def summary(trials: list[Trial]) -> str:
    slow_count = len({trial.case for trial in trials if trial.slowdowns()})
    count = len({trial.case for trial in trials})
    text = f"{slow_count} of {count} cases are more than a tenth slower than on the peer.\n"
    only_cold = [trial for trial in trials if "warm" not in trial.slowdowns()]
    for title, lines in (
        ("Slower at every call, ns", worst_cases(trials, "warm")),
        ("Slower at a first call, ns", worst_cases(only_cold, "cold")),
    ):
        if lines:
            text += f"\n### {title}\n\n{table(lines, text_columns=2)}"
    return text


def print_sweep(trials: list[Trial], has_peer: bool) -> None:
    sides = "Baton / peer" if has_peer else "Baton"
    print(f"\nThe sweep, ns on one thread and on each of two: {sides}\n")
    print_trials(trials, Trial.figures)
    print_failures(
        "Not compared, because they fail on the peer",
        [(trial, trial.peer.failure) for trial in trials if trial.peer.failure not in ("", ABSENT)],
    )
    print_failures(
        "Failed on Baton", [(trial, trial.baton.failure) for trial in trials if trial.baton.failure]
    )
    if slow := [trial for trial in trials if trial.slowdowns()]:
        print("\nMore than a tenth slower than on the peer\n")
        print_trials(slow, Trial.slow_figures)
    if has_peer:
        print(f"\n{summary(trials)}", end="")
