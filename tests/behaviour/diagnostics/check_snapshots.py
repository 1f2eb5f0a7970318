"""check_snapshots.py COMMAND...: runs snapshot_subject.m, and reads the snapshots that it writes."""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from heap_snapshot import added_nodes, read_snapshot, retainer_paths

IS_WINDOWS = sys.argv[-1].endswith(".exe")


def run(folder: Path, test: str, message: str = "", **variables: str) -> list[Path]:
    """Gives the files that the test leaves."""
    folder.mkdir()
    command, environment = [*sys.argv[1:], test], os.environ | variables
    done = subprocess.run(command, cwd=folder, env=environment, stderr=subprocess.PIPE, check=False)
    assert done.returncode == 0 and message.encode() in done.stderr, done
    files = sorted(folder.iterdir())
    assert IS_WINDOWS or all(file.stat().st_mode & 0o777 == 0o600 for file in files)
    return files


def check_paths(folder: Path) -> None:
    first, second = map(read_snapshot, run(folder, "paths", OBJC_RECORD_ALLOCATIONS="YES"))
    paths = retainer_paths(second)
    chain = r"\(globals\)\." + (r"\S+" if IS_WINDOWS else "chain") + r" \(inferred\) -> Link"
    (added,) = [node for node in added_nodes(first, second) if node.name == "Link"]
    assert re.fullmatch(chain + r"\.next -> Link\.next -> Link", paths[added.id]), paths
    (inner,) = [node for node in second if node.name == "BatonObject"]
    assert re.fullmatch(chain + r"\.record \(inferred\) -> BatonObject", paths[inner.id]), paths
    assert "+[Link forge]" in inner.allocated_in or (IS_WINDOWS and inner.allocated_in), inner
    assert inner.allocated_in[0] in dict(inner.edges)["(allocated in)"].name
    assert all(name != "observed" for node in second for name, _ in node.edges)
    assert '"Th\u00e9\\\n\ufffd' in [node.name for node in second]


def check_beside_threads(folder: Path) -> None:
    (file,) = run(folder, "beside_threads", OBJC_TRACK_OBJECTS="YES")
    paths = retainer_paths(read_snapshot(file)).values()
    assert any(path.startswith("(globals)") and path.endswith("BatonObject") for path in paths)


def check_signal(folder: Path) -> None:
    first, second = map(read_snapshot, run(folder, "signal", OBJC_HEAP_SNAPSHOT_SIGNAL=" sigusr2"))
    links = [[node.id for node in nodes if node.name == "Link"] for nodes in (first, second)]
    assert len(links[0]) == 1 and links[0] == links[1]


def check_failure(folder: Path, test: str, message: str, tracks: str = "YES") -> None:
    assert not run(folder, test, message, OBJC_TRACK_OBJECTS=tracks)


with tempfile.TemporaryDirectory() as top:
    check_paths(Path(top, "paths"))
    check_beside_threads(Path(top, "threads"))
    check_failure(Path(top, "off"), "no_such_folder", "set OBJC_TRACK_OBJECTS=YES", tracks="NO")
    check_failure(Path(top, "folder"), "no_such_folder", "heap snapshot missing/a.heapsnapshot: ")
    check_failure(Path(top, "path"), "no_path", "there is no path")
    if not IS_WINDOWS:
        check_signal(Path(top, "signal"))
        check_failure(Path(top, "large"), "file_too_large", "large.heapsnapshot: File too large")
    if os.environ["RUNS_PLAINLY"] == "1":
        run(Path(top, "end"), "main_thread_ends", OBJC_HEAP_SNAPSHOT_SIGNAL="USR2")
        check_failure(Path(top, "memory"), "no_memory", "never.heapsnapshot: out of memory")
    else:
        print("skipped: no_memory, main_thread_ends: they need Unix, and no sanitizer or emulator")
