"""Checks in the benchmark's machine code that the optimiser has left the work in place."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from process import BenchError, run
from rows import CALLEES, ROWS

FUNCTION = re.compile(r"[0-9a-f]+ <(?P<name>.+)>:$")
INSTRUCTION = re.compile(r"\s*(?P<at>[0-9a-f]+):\s+(?P<text>.+)")
# The address that an instruction names, as in "call 3c40 <objc_retain@plt>".
TARGET = re.compile(r"\s(?P<address>[0-9a-f]+) <(?P<name>[^@+>]+)")
# On x86-64 clang loads objc_retain and objc_release into registers before the loop.
REGISTER_LOAD = re.compile(r"mov\s+\S+\(%rip\),(?P<register>%\w+)")
REGISTER_CALL = re.compile(r"call\s+\*(?P<register>%\w+)")


@dataclass
class Function:
    calls: list[tuple[int, str]] = field(default_factory=list)
    # The addresses that each backward branch spans.
    loops: list[range] = field(default_factory=list)

    def makes(self, patterns: tuple[str, ...], span: range | None = None) -> bool:
        names = [name for address, name in self.calls if span is None or address in span]
        return all(any(re.fullmatch(pattern, name) for name in names) for pattern in patterns)


def parse(listing: str) -> dict[str, Function]:
    functions: dict[str, Function] = defaultdict(Function)
    current = ""
    registers: dict[str, str] = {}
    for line in listing.splitlines():
        if header := FUNCTION.match(line):
            current, registers = header["name"], {}
        elif instruction := INSTRUCTION.match(line):
            at, text = int(instruction["at"], 16), instruction["text"]
            target = TARGET.search(text)
            if call := REGISTER_CALL.match(text):
                functions[current].calls.append((at, registers.get(call["register"], "")))
            elif target is None:
                continue
            elif load := REGISTER_LOAD.match(text):
                registers[load["register"]] = target["name"]
            elif target["name"] != current:
                functions[current].calls.append((at, target["name"]))
            elif (destination := int(target["address"], 16)) < at:
                functions[current].loops.append(range(destination, at))
    return functions


def check_work_is_kept(binary: Path) -> None:
    functions = parse(run(["objdump", "--disassemble", "--no-show-raw-insn", binary]))
    faults = [
        f"{name} has no loop that calls {', '.join(calls)}"
        for row in ROWS
        for name, calls in row.loops.items()
        if not any(functions[name].makes(calls, loop) for loop in functions[name].loops)
    ]
    faults += [
        f"{name} does not call {', '.join(calls)}"
        for name, calls in CALLEES.items()
        if not functions[name].makes(calls)
    ]
    if faults:
        lines = [f"the compiler removed work from {binary}:", *sorted(set(faults))]
        raise BenchError("\n  ".join(lines))
