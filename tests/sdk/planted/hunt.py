"""hunt.py BATON_CC: finds each planted fault as docs/debugging.md says to, in the current folder."""

import re
import signal
import subprocess
import sys
from collections import Counter
from pathlib import Path

from heap_snapshot import Node, added_nodes, read_snapshot, retainer_paths

HERE = Path(__file__).parent
CYCLES = {
    "array": "Item._order -> Order._items -> GSMutableArray.",
    "observed": "._items -> GSMutableArray.",
    "dictionary": "Item._order -> Order._itemsByName -> GSMutableDictionary.",
    "association": "Item._order -> Order.(association) -> Item",
    "variable": "Order._onChange -> _NSConcreteMallocBlock.(capture) -> (__block variable).",
}


def build(source: Path, *options: str) -> str:
    subprocess.run([sys.argv[1], *options, source, "-o", source.stem], check=True)
    return f"./{source.stem}"


def report_of(*command: str, **variables: str) -> str:
    return subprocess.run(command, env=variables, capture_output=True, text=True, check=False).stderr


def find_cycles(level: str) -> None:
    program = build(HERE / "cycles.m", level)
    for kind, cycle in CYCLES.items():
        report = report_of(program, kind, OBJC_PRINT_LEAKS="YES")
        assert cycle in report.partition("retain cycles:")[2], report


def find_nothing(level: str) -> None:
    report = report_of(build(HERE / "clean.m", level), OBJC_PRINT_LEAKS="YES")
    assert "LEAKS: 0 objects alive" in report, report


def find_faulty_release(level: str) -> None:
    program = build(HERE / "over_release.m", level, "-fno-objc-arc")
    report = report_of(program, NSZombieEnabled="YES", OBJC_RECORD_HISTORY="Item")
    assert re.search(r"HISTORY: .* Item .*\nobjc: +-1 -\[Invoice billOrder:\]", report), report


def snapshot_after(server: subprocess.Popen[str], requests: range) -> list[Node]:
    assert server.stdin and server.stdout and server.stderr
    for number in requests:
        print(f"GET /orders/{number}", file=server.stdin, flush=True)
        assert server.stdout.readline() == "ok\n"
    server.send_signal(signal.SIGUSR2)
    _, _, name = server.stderr.readline().partition("wrote the heap snapshot ")
    return read_snapshot(Path(name.strip()))


def find_growing_cache(level: str) -> None:
    program = build(HERE.parents[2] / "examples" / "foundation" / "server.m", level)
    variables = {"OBJC_HEAP_SNAPSHOT_SIGNAL": "USR2", "OBJC_RECORD_ALLOCATIONS": "YES"}
    pipe = subprocess.PIPE
    with subprocess.Popen(program, env=variables, stdin=pipe, stdout=pipe, stderr=pipe, text=True) as server:
        earlier = snapshot_after(server, range(10))
        later = snapshot_after(server, range(10, 110))
    added = added_nodes(earlier, later)
    assert Counter(node.name for node in added)["Session"] == 100
    paths = retainer_paths(later)
    through_cache = "(globals).server (inferred) -> Server._sessions -> GSMutableDictionary."
    sessions = [node for node in added if node.name == "Session"]
    # What is left on a worker's stack may give the last one a shorter path.
    assert sum(paths[node.id].startswith(through_cache) for node in sessions) >= 90, paths
    assert all("-[Server answer:]" in node.allocated_in for node in sessions) or level != "-O0"


for optimisation in ("-O0", "-O2"):
    for find in (find_cycles, find_nothing, find_faulty_release, find_growing_cache):
        find(optimisation)
