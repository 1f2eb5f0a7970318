"""Gives the figures as Markdown tables, with each goal and whether it is met, and as JSON."""

import json
from pathlib import Path

from results import LIMITED_KINDS, Result
from rows import Column, Kind

TITLES = {Column.PEER: "libobjc2", Column.BATON: "Baton", Column.PLUGIN: "Plugin"}


def goal_text(result: Result, column: Column) -> str:
    is_met = result.is_met(column)
    if is_met is None:
        return ""
    pattern = "at most {:,.0f}" if result.kind in LIMITED_KINDS else "{:g}x"
    goal = "libobjc2's" if result.row.is_limited_by_peer else pattern.format(result.goal(column))
    return goal if is_met else f"{goal} MISSED"


def cells(result: Result) -> list[tuple[str, str]]:
    line = [("Row", result.row.name), (TITLES[Column.PEER], result.text(Column.PEER))]
    for column in (Column.BATON, Column.PLUGIN):
        speed_up = result.speed_up(column)
        line.append((TITLES[column], result.text(column)))
        line.append(("Faster", "" if speed_up is None else f"{speed_up:.2f}x"))
        line.append(("Goal", goal_text(result, column)))
    spread = result.spread()
    return [*line, ("Spread", "" if spread is None else f"{spread:.0%}")]


def print_table(lines: list[list[tuple[str, str]]]) -> None:
    """Each line is its cells, with their titles. An empty column is left out."""
    columns = [
        [column[0][0], *(text for _, text in column)]
        for column in zip(*lines, strict=True)
        if any(text for _, text in column)
    ]
    for number, column in enumerate(columns):
        width = max(map(len, column))
        column[:] = [text.rjust(width) if number else text.ljust(width) for text in column]
        column.insert(1, "-" * (width - 1) + (":" if number else "-"))
    for line in zip(*columns):
        print("|", " | ".join(line), "|")


def print_report(results: list[Result]) -> bool:
    """Returns whether every goal that could be judged is met."""
    for kind in Kind:
        if table := [cells(result) for result in results if result.kind is kind]:
            print(f"\n{kind.value}\n")
            print_table(table)
    verdicts = [result.is_met(column) for result in results for column in Column]
    judged = [verdict for verdict in verdicts if verdict is not None]
    if judged:
        print(f"\n{sum(judged)} of {len(judged)} goals met.")
    return all(judged)


def as_json(result: Result) -> dict[str, object]:
    row: dict[str, object] = {"name": result.row.name, "table": result.kind.value}
    for column, samples in result.samples.items():
        row[column.value] = {
            "figure": result.figure(column),
            "faster": result.speed_up(column),
            "goal": result.goal(column),
            "met": result.is_met(column),
            "samples": samples,
        }
    return row


def write_json(results: list[Result], path: Path) -> None:
    text = json.dumps({"rows": [as_json(result) for result in results]}, indent=2)
    path.write_text(text + "\n", encoding="utf-8")
