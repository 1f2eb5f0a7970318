"""gdb pretty-printers for Objective-C objects, classes and selectors.

They only read memory, so they work on core files, and need no debug information for the runtime.
"""

from __future__ import annotations

import re
from typing import Callable, Iterator

import gdb  # type: ignore[import]

INFO_SYMBOL = "baton_debugger_info"
INFO_VERSION = 1
ZOMBIE_PREFIX = "_NSZombie_"
LONGEST_NAME = 1024

# Positions of words in a class, an ivar and a block, which clang's ABI fixes.
CLASS_SUPERCLASS = 1
CLASS_NAME = 2
CLASS_INFO = 4
CLASS_IVARS = 6
IVAR_OFFSET = 2
META_BIT = 1
BLOCK_HEADER_INTS = 2


class Invalid(Exception):
    """Memory does not hold what a pointer's type says."""


def word_size() -> int:
    return int(gdb.lookup_type("void").pointer().sizeof)


def read_word(address: int, index: int = 0) -> int:
    size = word_size()
    return int.from_bytes(read_bytes(address + index * size, size), "little")


def read_int(address: int) -> int:
    return int.from_bytes(read_bytes(address, 4), "little", signed=True)


def read_bytes(address: int, size: int) -> bytes:
    try:
        return bytes(gdb.selected_inferior().read_memory(address, size))
    except (gdb.error, OverflowError, ValueError) as error:
        raise Invalid from error


def read_name(address: int) -> str:
    # A byte at a time: the name may end just before memory that is not mapped.
    name = bytearray()
    while (byte := read_bytes(address + len(name), 1)[0]) != 0:
        if byte < ord(" ") or len(name) == LONGEST_NAME:
            raise Invalid
        name.append(byte)
    if not name:
        raise Invalid
    return name.decode(errors="replace")


def runtime_info(index: int) -> int:
    """A word of the runtime's exported description of itself."""
    try:
        text = gdb.execute(f"info address {INFO_SYMBOL}", to_string=True)
    except gdb.error as error:
        raise Invalid from error
    # Read from the text because the syntax of expressions depends on the current language.
    found = re.search(r"0x[0-9a-f]+", text)
    if not found or read_word(address := int(found[0], 16)) != INFO_VERSION:
        raise Invalid
    return read_word(address, index)


def is_metaclass(cls: int) -> bool:
    return bool(read_word(cls, CLASS_INFO) & META_BIT)


def class_name(cls: int) -> str:
    if cls % word_size() != 0 or not is_metaclass(read_word(cls)):
        raise Invalid
    return read_name(read_word(cls, CLASS_NAME))


def describe_class(cls: int) -> str:
    name = class_name(cls)
    return f"metaclass {name}" if is_metaclass(cls) else f"class {name}"


def describe_block(block: int, name: str) -> str:
    invoke = read_word(block + 4 * BLOCK_HEADER_INTS, 1)
    symbol = gdb.execute(f"info symbol {invoke:#x}", to_string=True)
    function, found, _ = symbol.partition(" in section ")
    return f"{name} calling {function}" if found else name


def describe_object(address: int) -> str:
    if tag := address & (7 if word_size() == 8 else 1):
        return f"small {class_name(read_word(runtime_info(2), tag))}"
    cls = read_word(address)
    name = class_name(cls)
    if is_metaclass(cls):
        return describe_class(address)
    if name.startswith(ZOMBIE_PREFIX):
        return f"deallocated {name.removeprefix(ZOMBIE_PREFIX)}"
    if name.startswith("_NSConcrete") and name.endswith("Block"):
        return describe_block(address, name)
    return name


def describe_selector(selector: int) -> str:
    layout = runtime_info(1)
    chunks, chunk_size, entry_size, text_offset, name_shift, name_limit = (
        read_word(layout, index) for index in range(6)
    )
    key = read_word(selector)
    if word_size() == 8 and not key >> 63:
        # Until its image is loaded, a selector holds a pointer to its name.
        return f"@selector({read_name(key)})"
    chunk, entry = divmod((key >> name_shift) % name_limit, chunk_size)
    text = read_word(read_word(chunks, chunk) + entry * entry_size + text_offset)
    return f"@selector({read_name(text)})"


def ivar_offsets(cls: int) -> dict[tuple[str, str], int]:
    """By the names of the class that declares an ivar, and of the ivar."""
    offsets = {}
    seen = set()
    while cls and cls not in seen:
        seen.add(cls)
        owner = class_name(cls)
        if ivars := read_word(cls, CLASS_IVARS):
            first, stride = ivars + 2 * word_size(), read_word(ivars, 1)
            for index in range(read_int(ivars)):
                ivar = first + index * stride
                offsets[owner, read_name(read_word(ivar))] = read_int(read_word(ivar, IVAR_OFFSET))
        cls = read_word(cls, CLASS_SUPERCLASS)
    return offsets


class InstancePrinter:
    """Ivars are placed at load time, and clang's debug information puts them all at offset 0."""

    def __init__(self, value: gdb.Value) -> None:
        self._struct = value.type.strip_typedefs()
        self._address = int(value.address)

    def to_string(self) -> str:
        try:
            return describe_object(self._address)
        except Invalid:
            return "<invalid>"

    def children(self) -> Iterator[tuple[str, gdb.Value | str]]:
        try:
            offsets = ivar_offsets(read_word(self._address))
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
        return Printer(int(value), describe_class, "Nil")
    if tag == "objc_selector":
        return Printer(int(value), describe_selector, "NULL")
    target = value.type.strip_typedefs().target().strip_typedefs()
    if tag == "objc_object" or is_interface(target) or is_block(target):
        return Printer(int(value), describe_object, "nil")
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
