"""Puts a run's tables into the manual, in place of those that are there."""

import os
import platform
import re
from pathlib import Path

from process import ROOT, BenchError
from report import speed_up_text, table
from results import Result
from rows import MEAN_OF_PROGRAMS, Column, Kind

PAGE = ROOT / "docs" / "benchmarks.md"
CHART = ROOT / "docs" / "benchmarks.svg"
README = ROOT / "README.md"
HEADLINES = {
    MEAN_OF_PROGRAMS.name: "Six whole ARC programs, geometric mean, ms",
    "autogsdoc": "Foundation's `autogsdoc`, ms",
    "retain-release": "Retain and release, ns",
    "getter-return": "Call a getter under ARC, ns",
    "factory-return": "Call a factory; the object dies, ns",
    "send-one": "Send a message, ns",
}


def describe_host() -> str:
    first_processor = Path("/proc/cpuinfo").read_text(encoding="utf-8").split("\n\n")[0]
    facts = dict(re.findall(r"^(.+?)\s*: (.+)$", first_processor, re.MULTILINE))
    processor = facts.get("model name", platform.machine())
    if "cpu family" in facts:
        processor += f" (family {facts['cpu family']}, model {facts['model']})"
    system = platform.freedesktop_os_release()["PRETTY_NAME"]
    return f"Measured on {len(os.sched_getaffinity(0))} cores of: {processor}, under {system}."


def replace(path: Path, pattern: str, text: str) -> None:
    changed, count = re.subn(pattern, lambda _: text, path.read_text(encoding="utf-8"))
    if count != 1:
        raise BenchError(f"{path} needs one place that matches {pattern}, and has {count}")
    path.write_text(changed, encoding="utf-8")


def publish_section(name: str, markdown: str) -> None:
    start, end = f"<!-- {name}: scripts/bench --publish writes this -->", f"<!-- end of {name} -->"
    text = f"{start}\n{describe_host()}\n\n{markdown}\n{end}"
    replace(PAGE, f"(?s){re.escape(start)}.*{re.escape(end)}", text)


def publish_headlines(results: list[Result]) -> None:
    by_name = {result.row.name: result for result in results if result.kind is not Kind.ALONE}
    lines = [
        [
            ("Work", work),
            ("libobjc2", result.text(Column.PEER)),
            ("Baton", result.text(Column.BATON)),
            ("Faster", speed_up_text(result, Column.BATON)),
            ("With the plugin", result.text(Column.PLUGIN)),
            ("Faster", speed_up_text(result, Column.PLUGIN)),
        ]
        for name, work in HEADLINES.items()
        if (result := by_name.get(name))
    ]
    replace(README, r"(?m)^\| Work +\| libobjc2 .*\n(\|.*\n)+", table(lines))
