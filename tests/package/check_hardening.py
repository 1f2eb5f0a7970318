"""check_hardening.py OBJDUMP READELF SOURCE BUILD CPU CMAKE_ARGUMENT...

Builds the runtime with a distribution's hardening flags, which the assembler is not given. Fails if
an object lacks a mark that those ask for, or a function whose address is taken lacks a landing pad.
"""

import re
import subprocess
import sys
from pathlib import Path

COMMON_FLAGS = """-O2 -fstack-protector-strong -fstack-clash-protection -fno-omit-frame-pointer
    -Wformat -Werror=format-security -D_FORTIFY_SOURCE=3 -D_GLIBCXX_ASSERTIONS""".split()
CPU_FLAGS = {"x86_64": "-fcf-protection", "aarch64": "-mbranch-protection=standard"}
LANDING_PAD = r"endbr64|bti\s+j?c|paci[ab]sp"


def output_of(*command: str | Path) -> str:
    return subprocess.check_output(command, text=True)


def build(source: str, folder: str, cpu: str, arguments: tuple[str, ...]) -> None:
    flags = " ".join([*COMMON_FLAGS, CPU_FLAGS[cpu]])
    options = "BUILD_TYPE=None", f"C_FLAGS={flags}", f"CXX_FLAGS={flags}", "ASM_FLAGS="
    own = "-DBATON_UNITY_BUILD=ON", "-DBUILD_TESTING=OFF", "-DBATON_PLUGIN_VERSIONS="
    configure = ["cmake", "-S", source, "-B", folder, *(f"-DCMAKE_{each}" for each in options)]
    subprocess.run([*configure, *own, *arguments], check=True)
    subprocess.run(["cmake", "--build", folder, "--parallel", "2"], check=True)


def marks_of(readelf: str, file: Path) -> set[str]:
    found = re.search(r"feature: (.*)", output_of(readelf, "--notes", file))
    return set(found[1].split(", ")) if found else set()


def functions_of(readelf: str, file: Path, table: str) -> dict[int, str]:
    listing = output_of(readelf, table, "--wide", file)
    rows = re.findall(r": (\w+) +\w+ FUNC +\w+ +\w+ +\d+ (\S+)", listing)
    return {int(address, 16): name for address, name in rows}


def addresses_in_code(listing: str) -> set[int]:
    direct = re.findall(r"\t(?:leaq?\t.*# |adr\tx\d+, )0x(\w+)", listing)
    found = {int(address, 16) for address in direct}
    pages: dict[str, int] = {}
    pattern = r"\tadrp\t(x\d+), 0x(\w+)|\tadd\tx\d+, (x\d+), #0x(\w+)"
    for register, page, base, offset in re.findall(pattern, listing):
        if register:
            pages[register] = int(page, 16)
        elif base in pages:
            found.add(pages[base] + int(offset, 16))
    return found


def missing_pads(objdump: str, readelf: str, library: Path, own_names: set[str]) -> list[str]:
    listing = output_of(objdump, "--disassemble", "--no-show-raw-insn", library)
    pads = {int(at, 16) for at in re.findall(rf"^ *(\w+):\s+(?:{LANDING_PAD})", listing, re.M)}
    in_data = re.findall(r"_RELATIVE +(\w+)", output_of(readelf, "--relocs", "--wide", library))
    taken = {int(address, 16) for address in in_data} | addresses_in_code(listing)
    taken |= functions_of(readelf, library, "--dyn-syms").keys()
    functions = functions_of(readelf, library, "--syms")
    targets = {at: name for at, name in functions.items() if at in taken and name in own_names}
    assert len(targets) >= 20, targets
    print(f"{library.name} has {len(targets)} indirect targets")
    return [f"{name} has no landing pad" for at, name in targets.items() if at not in pads]


def main(objdump: str, readelf: str, source: str, folder: str, cpu: str, *arguments: str) -> int:
    build(source, folder, cpu, arguments)
    objects = sorted(Path(folder, "runtime").rglob("*.o"))
    # The shared library has the marks that all of these and the C library's start files share.
    marked = objects + list(Path(folder, "lib").rglob("near.so"))
    wanted = set().union(*(marks_of(readelf, file) for file in objects if ".S." not in file.name))
    assert wanted >= {"IBT", "SHSTK"} or wanted >= {"BTI", "PAC"}, wanted
    print("marks:", *sorted(wanted))
    faults = [
        f"{file} lacks {mark}" for file in marked for mark in wanted - marks_of(readelf, file)
    ]
    # Functions of the C library's static part are not ours to mend.
    own_names = set(re.findall(r" FUNC .* \d+ (\S+)", output_of(readelf, "--syms", "-W", *objects)))
    for library in Path(folder, "lib").rglob("*.so"):
        faults += missing_pads(objdump, readelf, library, own_names)
    print(*faults, sep="\n")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
