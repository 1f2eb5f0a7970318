"""The samples of each row, and the figures, ratios and verdicts that follow from them."""

import statistics
from dataclasses import dataclass, field

from rows import ARC_PROGRAMS, BYTE_KINDS, MEAN_OF_PROGRAMS, Column, Kind, Row

LIMITED_KINDS = (Kind.MEMORY, Kind.SCALE, Kind.CLIFF, Kind.CLIFF_MEMORY, Kind.HEAP)


@dataclass(frozen=True)
class Result:
    """One row of one table. Ratios and verdicts come from the figures as they are printed."""

    row: Row
    kind: Kind
    samples: dict[Column, list[float]] = field(default_factory=dict)

    def text(self, column: Column) -> str:
        if column not in self.samples:
            return ""
        median = statistics.median(self.samples[column])
        digits = 0 if self.kind in BYTE_KINDS or median >= 1000 else 1 if median >= 10 else 2
        return f"{median:,.{digits}f}"

    def figure(self, column: Column) -> float:
        return float(self.text(column).replace(",", ""))

    def speed_up(self, column: Column, over: Column = Column.PEER) -> float | None:
        is_timed = self.kind not in LIMITED_KINDS and not self.row.is_baseline
        if not is_timed or column is over or not {column, over} <= self.samples.keys():
            return None
        return round(self.figure(over) / self.figure(column), 2)

    def spread(self) -> float | None:
        """The median distance of a sample from its median, in the noisiest column."""
        if self.kind in BYTE_KINDS or len(self.samples[Column.BATON]) < 2:
            return None
        return max(map(relative_deviation, self.samples.values()))

    def goal(self, column: Column) -> float | None:
        if column not in self.samples or column in (Column.PEER, Column.PEER_PLUGIN):
            return None
        if self.row.is_limited_by_peer and Column.PEER in self.samples:
            return self.figure(Column.PEER)
        return self.row.plugin_goal if column is Column.PLUGIN else self.row.goals[self.kind]

    def is_met(self, column: Column) -> bool | None:
        """None if there is no goal, or nothing to judge it by."""
        goal, speed_up = self.goal(column), self.speed_up(column)
        if goal is None:
            return None
        if self.kind in LIMITED_KINDS:
            return self.figure(column) <= goal
        return None if speed_up is None else speed_up >= goal


def relative_deviation(samples: list[float]) -> float:
    median = statistics.median(samples)
    return statistics.median(abs(sample - median) for sample in samples) / median


def with_mean_of_programs(results: list[Result]) -> list[Result]:
    """The goals are for all of the ARC programs, so a mean of fewer has none."""
    programs = [result for result in results if result.row.name in ARC_PROGRAMS]
    if len(programs) < 2:
        return results
    row = MEAN_OF_PROGRAMS
    if len(programs) < len(ARC_PROGRAMS):
        row = Row(f"{row.name} of {len(programs)}", {Kind.PROGRAM: None})
    means = {
        column: [statistics.geometric_mean(program.figure(column) for program in programs)]
        for column in Column
        if all(column in program.samples for program in programs)
    }
    place = results.index(programs[-1]) + 1
    return [*results[:place], Result(row, Kind.PROGRAM, means), *results[place:]]
