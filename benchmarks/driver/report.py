"""Gives the figures as Markdown tables, with each goal and whether it is met, and as JSON."""

import json
from collections.abc import Callable
from pathlib import Path

from results import LIMITED_KINDS, Result
from rows import MEAN_OF_PROGRAMS, Column, Kind

Line = list[tuple[str, str]]  # Its cells, with their titles.

TITLES = {Column.PEER: "libobjc2", Column.BATON: "Baton", Column.PLUGIN: "Plugin"}


def goal_text(result: Result, column: Column) -> str:
    is_met = result.is_met(column)
    if is_met is None:
        return ""
    pattern = "at most {:,.0f}" if result.kind in LIMITED_KINDS else "{:g}x"
    goal = "libobjc2's" if result.row.is_limited_by_peer else pattern.format(result.goal(column))
    return goal if is_met else f"{goal} missed"


def speed_up_text(result: Result, column: Column) -> str:
    speed_up = result.speed_up(column)
    return "" if speed_up is None else f"{speed_up:.2f}x"


def name_cell(result: Result) -> tuple[str, str]:
    name = result.row.name
    return "Row", f"**{name}**" if name.startswith(MEAN_OF_PROGRAMS.name) else f"`{name}`"


def spread_cell(result: Result) -> tuple[str, str]:
    spread = result.spread()
    return "Spread", "" if spread is None else f"{spread:.0%}"


def beside_libobjc2(result: Result) -> Line:
    line = [name_cell(result), (TITLES[Column.PEER], result.text(Column.PEER))]
    for column in (Column.BATON, Column.PLUGIN):
        line.append((TITLES[column], result.text(column)))
        line.append(("Faster", speed_up_text(result, column)))
        line.append(("Goal", goal_text(result, column)))
    return [*line, spread_cell(result)]


def beside_another_baton(result: Result) -> Line:
    line = [name_cell(result)]
    for other, own in ((Column.PEER, Column.BATON), (Column.PEER_PLUGIN, Column.PLUGIN)):
        is_comparable = {other, own} <= result.samples.keys() and result.figure(other) != 0
        change = f"{result.figure(own) / result.figure(other) - 1:+.0%}" if is_comparable else ""
        line.append((f"Other {TITLES[own]}", result.text(other)))
        line.append((TITLES[own], result.text(own)))
        line.append(("Change", change))
    return [*line, spread_cell(result)]


def table(lines: list[Line], text_columns: int = 1) -> str:
    """An empty column is left out. All but the first `text_columns` hold figures."""
    columns = [
        [column[0][0], *(text for _, text in column)]
        for column in zip(*lines, strict=True)
        if any(text for _, text in column)
    ]
    for number, column in enumerate(columns):
        width, is_text = max(map(len, column)), number < text_columns
        column[:] = [text.ljust(width) if is_text else text.rjust(width) for text in column]
        column.insert(1, "-" * (width - 1) + ("-" if is_text else ":"))
    return "".join(f"| {' | '.join(line)} |\n" for line in zip(*columns))


def tables(results: list[Result], cells: Callable[[Result], Line]) -> str:
    return "\n".join(
        f"### {kind.value}\n\n{table(lines)}"
        for kind in Kind
        if (lines := [cells(result) for result in results if result.kind is kind])
    )


def verdicts(results: list[Result]) -> list[bool]:
    """For each goal that can be judged, whether it is met."""
    every = (result.is_met(column) for result in results for column in TITLES)
    return [verdict for verdict in every if verdict is not None]


def report(results: list[Result]) -> str:
    judged = verdicts(results)
    score = f"\n{sum(judged)} of {len(judged)} goals are met.\n" if judged else ""
    return tables(results, beside_libobjc2) + score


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
