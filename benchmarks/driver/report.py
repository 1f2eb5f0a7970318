"""Prints the figures as Markdown tables, with each goal and whether it is met."""

import statistics
from dataclasses import dataclass, field

from rows import GOAL_OVER_ONE_ATOMIC, LIBRARY_CALLS, Kind, Row

LIMITED_KINDS = (Kind.MEMORY, Kind.SCALE)


@dataclass(frozen=True)
class Result:
    """The samples of one row of one table. `peer` stays empty when there is no peer."""

    row: Row
    kind: Kind
    baton: list[float] = field(default_factory=list)
    peer: list[float] = field(default_factory=list)

    def figure(self, samples: list[float]) -> str:
        median = statistics.median(samples)
        digits = 0 if self.kind is Kind.MEMORY or median >= 1000 else 1 if median >= 10 else 2
        return f"{median:,.{digits}f}"

    def speed_up(self) -> float:
        return median_ratio(self.peer, self.baton)

    def spread(self) -> float:
        """The median distance of a sample from its median, on the noisier runtime."""
        return max(relative_deviation(samples) for samples in (self.baton, self.peer) if samples)

    def is_met(self) -> bool | None:
        """None if there is no goal, or nothing to judge it by. Judges the figure as printed."""
        goal = self.row.goals[self.kind]
        if goal is None:
            return None
        if self.kind in LIMITED_KINDS:
            return float(self.figure(self.baton).replace(",", "")) <= goal
        return round(self.speed_up(), 2) >= goal if self.peer else None

    def ceiling(self, empty_calls: "Result") -> str:
        """The speed-up of a runtime whose functions did nothing at all."""
        if self.row.name not in LIBRARY_CALLS:
            return ""
        floor = [pair / 2 * LIBRARY_CALLS[self.row.name] for pair in empty_calls.baton]
        return f"{median_ratio(self.peer, floor):.1f}x"

    def cells(self, empty_calls: "Result | None") -> dict[str, str]:
        goal = self.row.goals[self.kind]
        cells = {"Row": self.row.name, "Baton": self.figure(self.baton)}
        if self.peer:
            cells["Peer"] = self.figure(self.peer)
        if self.peer and self.kind not in LIMITED_KINDS:
            cells["Faster"] = "" if self.row.is_baseline else f"{self.speed_up():.2f}x"
        if self.peer and empty_calls:
            cells["Ceiling"] = self.ceiling(empty_calls)
        if self.kind is not Kind.MEMORY and len(self.baton) > 1:
            cells["Spread"] = f"{self.spread():.0%}"
        if self.peer or self.kind in LIMITED_KINDS:
            pattern = "at most {:,g}" if self.kind in LIMITED_KINDS else "{:g}x"
            cells["Goal"] = "" if goal is None else pattern.format(goal)
            cells["Met"] = {None: "", True: "yes", False: "NO"}[self.is_met()]
        return cells


def median_ratio(slow: list[float], fast: list[float]) -> float:
    """Compares within each round, so that a change in the machine's speed cancels out."""
    return statistics.median(a / b for a, b in zip(slow, fast, strict=True))


def relative_deviation(samples: list[float]) -> float:
    median = statistics.median(samples)
    return statistics.median(abs(sample - median) for sample in samples) / median


def print_table(lines: list[dict[str, str]]) -> None:
    widths = {title: max(len(title), *(len(line[title]) for line in lines)) for title in lines[0]}
    heading = {title: title for title in widths}
    rule = {title: "-" * (width - 1) + ":" for title, width in widths.items()}
    rule["Row"] = "-" * widths["Row"]
    for line in (heading, rule, *lines):
        cells = (
            line[title].ljust(width) if title == "Row" else line[title].rjust(width)
            for title, width in widths.items()
        )
        print("|", " | ".join(cells), "|")


def print_report(results: list[Result]) -> bool:
    """Returns whether every goal that could be judged is met."""
    verdicts = [result.is_met() for result in results]
    for kind in Kind:
        table = {result.row.name: result for result in results if result.kind is kind}
        if not table:
            continue
        print(f"\n{kind.value}\n")
        print_table([result.cells(table.get("empty-calls")) for result in table.values()])
        if kind is Kind.THREADED and "retain-release" in table:
            verdicts.append(print_lead_over_one_atomic(table))
    judged = [verdict for verdict in verdicts if verdict is not None]
    if judged:
        print(f"\n{sum(judged)} of {len(judged)} goals met.")
    return all(judged)


def print_lead_over_one_atomic(table: dict[str, Result]) -> bool:
    lead = round(median_ratio(table["one-atomic"].baton, table["retain-release"].baton), 2)
    is_met = lead >= GOAL_OVER_ONE_ATOMIC
    print(
        f"\nBaton's retain-release is {lead:.2f}x as fast as one-atomic;",
        f"the goal of {GOAL_OVER_ONE_ATOMIC:g}x is {'met' if is_met else 'NOT met'}.",
    )
    return is_met
