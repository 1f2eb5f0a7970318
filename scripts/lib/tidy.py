#!/usr/bin/env python3
"""Runs clang-tidy once on every source file, with the flags of a preset that builds it."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
WORK = ROOT / "build" / "tidy"
# The first that builds a file supplies its flags.
PRESETS: dict[str, list[str]] = {
    "debug": ["-DBATON_BENCHMARKS=ON", "-DBATON_FUZZ=ON"],
    "aarch64-linux": [],
    "i686-linux": [],
    "x86_64-mingw": [],
    "i686-msvc": [],
}
# No preset compiles these: scripts do.
UNBUILT_FLAGS = {
    "examples": "-fobjc-runtime=gnustep-2.2 -fobjc-arc -Iinclude",
    "cmake/toolchains/msvc-sdk/src": (
        "--target=i686-pc-windows-msvc --config=build/msvc-sdk/c++.cfg -std=c++20"
    ),
}

Command = dict[str, str]


def sources() -> list[str]:
    patterns = ["*.c", "*.cpp", "*.m", "*.mm"]
    listing = subprocess.check_output(["git", "ls-files", *patterns], cwd=ROOT, text=True)
    return [str(ROOT / name) for name in listing.splitlines()]


def commands_of(preset: str, options: list[str]) -> list[Command]:
    folder = WORK / preset
    prepare = f'source scripts/lib/targets.sh; install_target {preset} && exec "$@"'
    cmake = ["cmake", "--preset", preset, "-B", str(folder), "-G", "Ninja", *options]
    cmake += ["-DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON", "-DBATON_UNITY_BUILD=OFF"]
    subprocess.run(
        ["bash", "-c", prepare, "-", *cmake], cwd=ROOT, check=True, stdout=subprocess.DEVNULL
    )
    commands: list[Command] = json.loads((folder / "compile_commands.json").read_text())
    return commands


def write_database(files: list[str]) -> list[str]:
    """Returns the files for which there is no command."""
    chosen: dict[str, Command] = {}
    for file in files:
        if flags := UNBUILT_FLAGS.get(str(Path(file).parent.relative_to(ROOT))):
            command = f"clang-19 {flags} -c {file}"
            chosen[file] = {"directory": str(ROOT), "file": file, "command": command}
    for preset, options in PRESETS.items():
        for entry in commands_of(preset, options):
            chosen.setdefault(entry["file"], entry)
    (WORK / "compile_commands.json").write_text(json.dumps(list(chosen.values())))
    return [file for file in files if file not in chosen]


def passes(file: str) -> bool:
    tidy = ["clang-tidy-19", "--quiet", "-p", str(WORK), file]
    result = subprocess.run(tidy, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        print(result.stdout or result.stderr, flush=True)
    return result.returncode == 0


def main() -> int:
    files = [str(Path(name).resolve()) for name in sys.argv[1:]] or sources()
    if unbuilt := write_database(files):
        print("error: nothing builds", *unbuilt, sep="\n  ")
        return 1
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        failures = list(pool.map(passes, files)).count(False)
    print(f"clang-tidy: {len(files) - failures} files passed, {failures} failed")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
