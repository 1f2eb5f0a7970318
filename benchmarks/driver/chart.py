"""Draws how many times faster each timed row is, as an SVG bar chart."""

import math
from pathlib import Path
from xml.etree import ElementTree

from results import Result
from rows import MEAN_OF_PROGRAMS, Column, Kind

COLOURS = {Column.BATON: "#4c78a8", Column.PLUGIN: "#e8861a"}
LEGEND = {Column.BATON: "Unchanged binary", Column.PLUGIN: "Compiled with the plugin"}
WIDTH, LEFT, RIGHT, TOP, BAR, GAP = 760, 190, 60, 64, 13, 9


class Canvas:
    def __init__(self, height: int, title: str) -> None:
        self.root = ElementTree.Element("svg", xmlns="http://www.w3.org/2000/svg")
        self.root.attrib.update({"font-family": "sans-serif", "font-size": "12"})
        self.root.attrib.update(width=str(WIDTH), height=str(height))
        self.add("title", title)
        self.box(0, 0, WIDTH, height, "white")
        self.add("text", title, x=16, y=24, font_size=15, font_weight="bold")

    def add(self, tag: str, text: str = "", **attributes: object) -> None:
        names = {name.replace("_", "-"): str(value) for name, value in attributes.items()}
        ElementTree.SubElement(self.root, tag, names).text = text

    def box(self, x: float, y: float, width: float, height: float, colour: str) -> None:
        self.add("rect", x=round(x, 1), y=y, width=round(width, 1), height=height, fill=colour)

    def write(self, path: Path) -> None:
        ElementTree.indent(self.root)
        path.write_text(ElementTree.tostring(self.root, "unicode") + "\n", encoding="utf-8")


def choose_rows(results: list[Result], reference: Column) -> dict[str, dict[Column, float]]:
    """The rows that have a goal for the plugin, or all timed ones if the run has none of those."""
    timed = [result for result in results if result.kind in (Kind.THREADED, Kind.PROGRAM)]
    chosen = [result for result in timed if result.row.plugin_goal] or timed or results
    rows = {}
    for result in chosen:
        name = "whole ARC programs" if result.row is MEAN_OF_PROGRAMS else result.row.name
        ratios = {column: result.speed_up(column, reference) for column in COLOURS}
        rows[name] = {column: ratio for column, ratio in ratios.items() if ratio}
    return {name: ratios for name, ratios in rows.items() if ratios}


def write_chart(results: list[Result], has_peer: bool, path: Path) -> None:
    rows = choose_rows(results, Column.PEER if has_peer else Column.BATON)
    ratios = [ratio for bars in rows.values() for ratio in bars.values()]
    bottom = TOP + len(ratios) * BAR + len(rows) * GAP
    reference = "libobjc2" if has_peer else "the unchanged binary"
    canvas = Canvas(bottom + 30, f"Baton: times faster than {reference}")
    for number, column in enumerate(COLOURS):
        canvas.box(LEFT + 170 * number, 38, BAR, BAR, COLOURS[column])
        canvas.add("text", LEGEND[column], x=LEFT + 170 * number + 19, y=49)

    most = math.ceil(max(ratios, default=1))
    unit = (WIDTH - LEFT - RIGHT) / most
    for tick in sorted({1, *range(0, most + 1, math.ceil(most / 15))}):
        x = round(LEFT + tick * unit)
        canvas.box(x, TOP - 4, 1, bottom - TOP + 4, "#777" if tick == 1 else "#ddd")
        canvas.add("text", f"{tick}x", x=x, y=bottom + 16, text_anchor="middle")
    y = TOP
    for name, bars in rows.items():
        canvas.add("text", name, x=LEFT - 10, y=y + len(bars) * BAR // 2 + 4, text_anchor="end")
        for column, ratio in bars.items():
            canvas.box(LEFT, y, ratio * unit, BAR - 1, COLOURS[column])
            x = round(LEFT + ratio * unit + 5)
            canvas.add("text", f"{ratio:.2f}", x=x, y=y + BAR - 3, font_size=11)
            y += BAR
        y += GAP
    canvas.write(path)
