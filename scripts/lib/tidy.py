#!/usr/bin/env python3
"""Runs clang-tidy once on every source file, or on those named, with the flags of a preset that builds it."""

import json
import os
import re
import shlex
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
WORK = ROOT / "build" / "tidy"
# The first that builds a file supplies its flags.
PRESETS: dict[str, list[str]] = {
    "debug": ["-DBATON_BENCHMARKS=ON", "-DBATON_FUZZ=ON"],
    "conservative": ["-DBATON_PLUGIN_VERSIONS="],
    "x86_64-musl": [],
    "aarch64-linux": [],
    "i686-linux": [],
    "riscv64-linux": [],
    "armv7-linux": [],
    "s390x-linux": [],
    "x86_64-mingw": [],
    "i686-msvc": [],
}
SDK_COMPILER = (
    "clang-19 -fobjc-runtime=gnustep-2.2 -fobjc-arc -fblocks -DGNUSTEP -isystem build/sdk/include"
    " -Itests/behaviour/support"
)
SDK_SOURCE_COMPILER = (
    f"{SDK_COMPILER} -D_GNU_SOURCE -Isdk -isystem build/foundation/upstream/base-fast/Source"
)
# No preset compiles these: scripts do. The nearest folder that is listed counts.
SCRIPT_COMPILERS = {
    "benchmarks/programs/foundation/orders": SDK_COMPILER,
    "benchmarks/programs/foundation/routes": SDK_COMPILER,
    "benchmarks/programs/foundation/start_up": SDK_COMPILER,
    "examples/foundation": SDK_COMPILER,
    "sdk": SDK_SOURCE_COMPILER,
    "sdk/dispatch": "clang-19 -fblocks -DHAVE_CONFIG_H -D_GNU_SOURCE -Isdk/dispatch -Iinclude"
    + "".join(f" -isystem build/foundation/dispatch/source/{sub}" for sub in ("", "src", "private")),
    "sdk/linking": "clang-19 -isystem build/foundation/fast",
    "tests/foundation": SDK_COMPILER,
    "tests/sdk": f"{SDK_COMPILER} -fmodules -fno-implicit-module-maps"
    " -fmodule-map-file=build/sdk/include/baton/modules/module.modulemap",
    "tests/sdk/planted/over_release.m": f"{SDK_COMPILER} -fno-objc-arc",
    "examples": "clang-19 -fobjc-runtime=gnustep-2.2 -fobjc-arc -Iinclude",
    "cmake/toolchains/msvc-sdk/src": "clang++-19 --target=i686-pc-windows-msvc -std=c++20"
    " --config=build/msvc-sdk/c++.cfg",
    "cmake/toolchains/musl-sysroot": "clang-19 -std=c23 -D_GNU_SOURCE",
    # A custom command compiles this one, to bitcode.
    "compiler/routines.cpp": "clang++-19 -std=c++20 -DBATON_ATOMIC_COUNTS=0 -Iruntime -Iarch/x86_64",
}

Command = dict[str, str]


def sources() -> list[str]:
    patterns = ["*.c", "*.cpp", "*.m", "*.mm", "arch/*/cpu.h"]
    listing = subprocess.check_output(["git", "ls-files", *patterns], cwd=ROOT, text=True)
    return [str(ROOT / name) for name in listing.splitlines()]


def commands_of(preset: str, options: list[str]) -> list[Command]:
    folder = WORK / preset
    prepare = f'source scripts/lib/targets.sh; install_target {preset} && exec "$@"'
    cmake = ["cmake", "--preset", preset, "-B", str(folder), "-G", "Ninja", *options]
    cmake.append("-DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON")
    subprocess.run(
        ["bash", "-c", prepare, "-", *cmake], cwd=ROOT, check=True, stdout=subprocess.DEVNULL
    )
    commands: list[Command] = json.loads((folder / "compile_commands.json").read_text())
    return [*commands, command_for_cpu_header(commands)]


def command_for_cpu_header(commands: list[Command]) -> Command:
    """A CPU's headers are checked through its cpu.h, as the runtime's sources see that."""
    entry = next(entry for entry in commands if "unity_support_cxx" in entry["file"])
    flags = shlex.split(entry["command"])
    folder = next(flag[2:] for flag in flags if flag.startswith(f"-I{ROOT}/arch/"))
    header = f"{folder}/cpu.h"
    command = [*flags[: flags.index("-o")], "-x", "c++-header", "-c", header]
    return {"directory": entry["directory"], "file": header, "command": shlex.join(command)}


def files_in(entry: Command) -> set[str]:
    """A unity source stands for the files that it includes."""
    if "/Unity/" not in entry["file"]:
        return {entry["file"]}
    return set(re.findall(r'^#include "(.*)"', Path(entry["file"]).read_text(), re.MULTILINE))


def all_commands(files: list[str]) -> Iterator[Command]:
    for file in files:
        path = Path(file).relative_to(ROOT)
        if listed := [str(name) for name in (path, *path.parents) if str(name) in SCRIPT_COMPILERS]:
            flags = "".join(re.findall(r"^// Flags:(.*)", Path(file).read_text(), re.MULTILINE))
            command = f"{SCRIPT_COMPILERS[listed[0]]}{flags} -c {file}"
            yield {"directory": str(ROOT), "file": file, "command": command}
    for preset, options in PRESETS.items():
        yield from commands_of(preset, options)


def choose_commands(files: list[str]) -> list[Command]:
    chosen = []
    unchecked = set(files)
    for entry in all_commands(files):
        if covered := files_in(entry) & unchecked:
            unchecked -= covered
            chosen.append(entry)
        if not unchecked:
            return chosen
    sys.exit("error: nothing builds\n  " + "\n  ".join(sorted(unchecked)))


def passes(file: str) -> bool:
    tidy = ["clang-tidy-19", "--quiet", "-p", str(WORK), file]
    result = subprocess.run(tidy, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        print(result.stdout or result.stderr, flush=True)
    return result.returncode == 0


def main() -> int:
    files = [str(Path(name).resolve()) for name in sys.argv[1:]] or sources()
    commands = choose_commands(files)
    (WORK / "compile_commands.json").write_text(json.dumps(commands))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        failures = list(pool.map(passes, (entry["file"] for entry in commands))).count(False)
    print(f"clang-tidy: {len(files)} files in {len(commands)} units, of which {failures} failed")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
