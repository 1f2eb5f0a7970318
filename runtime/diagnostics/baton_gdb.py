"""gdb pretty-printers for Objective-C objects, classes and selectors.

They only read memory, so they work on core files, and need no debug information for the runtime.
"""

from __future__ import annotations

import os
import re
import sys
from typing import Callable, Iterator

import gdb  # type: ignore[import]

# gdb's "source" does not put the script's folder on the path.
if (folder := os.path.dirname(os.path.realpath(__file__))) not in sys.path:
    sys.path.insert(0, folder)

from baton_memory import Invalid, Memory


class GdbMemory(Memory):
    def word_size(self) -> int:
        return int(gdb.lookup_type("void").pointer().sizeof)

    def is_big_endian(self) -> bool:
        return int(gdb.Value(b"\0\1", gdb.lookup_type("short"))) == 1

    def read_bytes(self, address: int, size: int) -> bytes:
        try:
            return bytes(gdb.selected_inferior().read_memory(address, size))
        except (gdb.error, OverflowError, ValueError) as error:
            raise Invalid from error

    def address_of(self, symbol: str) -> int | None:
        try:
            text = gdb.execute(f"info address {symbol}", to_string=True)
        except gdb.error:
            return None
        # Read from the text because the syntax of expressions depends on the current language.
        found = re.search(r"0x[0-9a-f]+", text)
        return int(found[0], 16) if found else None

    def function_at(self, address: int) -> str | None:
        symbol: str = gdb.execute(f"info symbol {address:#x}", to_string=True)
        function, found, _ = symbol.partition(" in section ")
        return function if found else None


# Sourced scripts share one namespace, so a plain name could be overwritten.
baton_reader = GdbMemory()


class InstancePrinter:
    """Ivars are placed at load time, and clang's debug information puts them all at offset 0."""

    def __init__(self, value: gdb.Value) -> None:
        self._struct = value.type.strip_typedefs()
        self._address = int(value.address)

    def to_string(self) -> str:
        try:
            return baton_reader.describe_object(self._address)
        except Invalid:
            return "<invalid>"

    def children(self) -> Iterator[tuple[str, gdb.Value | str]]:
        try:
            offsets = baton_reader.ivar_offsets(baton_reader.read_word(self._address))
        except Invalid:
            return
        yield from self._ivars(self._struct, offsets)

    def _ivars(
        self, struct: gdb.Type, offsets: dict[tuple[str, str], int]
    ) -> Iterator[tuple[str, gdb.Value | str]]:
        for field in struct.fields():
            if field.is_base_class:
                yield from self._ivars(field.type.strip_typedefs(), offsets)
            elif (offset := offsets.get((struct.tag, field.name))) is None:
                continue
            elif field.bitsize:
                yield field.name, "<bit-field>"
            else:
                place = gdb.Value(self._address + offset).cast(field.type.pointer())
                yield field.name, place.dereference()


class Printer:
    def __init__(self, address: int, describe: Callable[[int], str], null: str) -> None:
        self._address = address
        self._describe = describe
        self._null = null

    def to_string(self) -> str:
        if self._address == 0:
            return self._null
        try:
            return f"{self._address:#x} <{self._describe(self._address)}>"
        except Invalid:
            return f"{self._address:#x} <invalid>"


def first_member(struct: gdb.Type) -> gdb.Field | None:
    struct = struct.strip_typedefs()
    if struct.code != gdb.TYPE_CODE_STRUCT or not (fields := struct.fields()):
        return None
    return first_member(fields[0].type) if fields[0].is_base_class else fields[0]


def is_interface(struct: gdb.Type) -> bool:
    member = first_member(struct)
    if member is None or member.name != "isa" or tag_of(member.type) != "objc_class":
        return False
    return not str(struct.strip_typedefs().tag).startswith("objc_")


def is_block(struct: gdb.Type) -> bool:
    member = first_member(struct)
    return member is not None and member.name == "__isa"


def tag_of(pointer: gdb.Type) -> str | None:
    pointer = pointer.strip_typedefs()
    if pointer.code != gdb.TYPE_CODE_PTR:
        return None
    return str(pointer.target().strip_typedefs().tag or "")


def find_printer(value: gdb.Value) -> Printer | InstancePrinter | None:
    if is_interface(value.type) and value.address is not None:
        return InstancePrinter(value)
    tag = tag_of(value.type)
    if tag is None or value.is_optimized_out:
        return None
    if tag == "objc_class":
        return Printer(int(value), baton_reader.describe_class, "Nil")
    if tag == "objc_selector":
        return Printer(int(value), baton_reader.describe_selector, "NULL")
    target = value.type.strip_typedefs().target().strip_typedefs()
    if tag == "objc_object" or is_interface(target) or is_block(target):
        return Printer(int(value), baton_reader.describe_object, "nil")
    return None


class Printers:
    """What "info pretty-printer" lists, and "disable pretty-printer global baton" turns off."""

    name = "baton"
    enabled = True

    def __call__(self, value: gdb.Value) -> Printer | InstancePrinter | None:
        return find_printer(value)


gdb.pretty_printers[:] = [
    Printers(),
    *(other for other in gdb.pretty_printers if getattr(other, "name", "") != Printers.name),
]
