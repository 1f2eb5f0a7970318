"""Reads objects, classes, selectors and ivars from memory, for baton_gdb.py and baton_lldb.py."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Literal

INFO_SYMBOL = "baton_debugger_info"
INFO_VERSION = 1
ZOMBIE_PREFIX = "_NSZombie_"
FOUNDATION_ZOMBIE = "NSZombie"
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


class Memory(ABC):
    """A process or a core file. Each debugger supplies the abstract methods."""

    @abstractmethod
    def word_size(self) -> int:
        """The size of a pointer in bytes."""

    @abstractmethod
    def is_big_endian(self) -> bool:
        """Of the target, which need not be like the debugger's machine."""

    @abstractmethod
    def read_bytes(self, address: int, size: int) -> bytes:
        """Raises Invalid unless all of them can be read."""

    @abstractmethod
    def address_of(self, symbol: str) -> int | None:
        """Needs no debug information."""

    @abstractmethod
    def function_at(self, address: int) -> str | None:
        """The name of the function that holds the address."""

    def byte_order(self) -> Literal["big", "little"]:
        return "big" if self.is_big_endian() else "little"

    def read_word(self, address: int, index: int = 0) -> int:
        size = self.word_size()
        return int.from_bytes(self.read_bytes(address + index * size, size), self.byte_order())

    def read_int(self, address: int) -> int:
        return int.from_bytes(self.read_bytes(address, 4), self.byte_order(), signed=True)

    def read_name(self, address: int) -> str:
        # A byte at a time: the name may end just before memory that is not mapped.
        name = bytearray()
        while (byte := self.read_bytes(address + len(name), 1)[0]) != 0:
            if byte < ord(" ") or len(name) == LONGEST_NAME:
                raise Invalid
            name.append(byte)
        if not name:
            raise Invalid
        return name.decode(errors="replace")

    def runtime_info(self, index: int) -> int:
        """A word of the runtime's exported description of itself."""
        address = self.address_of(INFO_SYMBOL)
        if address is None or self.read_word(address) != INFO_VERSION:
            raise Invalid
        return self.read_word(address, index)

    def is_metaclass(self, cls: int) -> bool:
        return bool(self.read_word(cls, CLASS_INFO) & META_BIT)

    def class_name(self, cls: int) -> str:
        if cls % self.word_size() != 0 or not self.is_metaclass(self.read_word(cls)):
            raise Invalid
        return self.read_name(self.read_word(cls, CLASS_NAME))

    def describe_class(self, cls: int) -> str:
        name = self.class_name(cls)
        return f"metaclass {name}" if self.is_metaclass(cls) else f"class {name}"

    def describe_block(self, block: int, name: str) -> str:
        function = self.function_at(self.read_word(block + 4 * BLOCK_HEADER_INTS, 1))
        return f"{name} calling {function}" if function else name

    def small_tag(self, address: int) -> int:
        return address & (7 if self.word_size() == 8 else 1)

    def class_of(self, address: int) -> int:
        tag = self.small_tag(address)
        return self.read_word(self.runtime_info(2), tag) if tag else self.read_word(address)

    def is_zombie(self, address: int) -> bool:
        name = self.class_name(self.class_of(address))
        return name.startswith(ZOMBIE_PREFIX) or name == FOUNDATION_ZOMBIE

    def referent(self, address: int) -> int:
        """What a weak variable's value leads to. Any other value is its own referent."""
        try:
            if not self.small_tag(address) and self.read_word(address) == self.runtime_info(3):
                return self.read_word(address + self.runtime_info(4))
        except Invalid:
            pass
        return address

    def describe_object(self, address: int) -> str:
        if (referent := self.referent(address)) != address:
            return f"weak {referent:#x} {self.describe_class_of(referent)}" if referent else "weak nil"
        return self.describe_class_of(address)

    def describe_class_of(self, address: int) -> str:
        cls = self.class_of(address)
        name = self.class_name(cls)
        if self.small_tag(address):
            return f"small {name}"
        if self.is_metaclass(cls):
            return self.describe_class(address)
        if name.startswith(ZOMBIE_PREFIX):
            return f"deallocated {name.removeprefix(ZOMBIE_PREFIX)}"
        if name.startswith("_NSConcrete") and name.endswith("Block"):
            return self.describe_block(address, name)
        return name

    def describe_selector(self, selector: int) -> str:
        layout = self.runtime_info(1)
        chunks, chunk_size, entry_size, text_offset, name_shift, name_limit = (
            self.read_word(layout, index) for index in range(6)
        )
        key = self.read_word(selector)
        if self.word_size() == 8 and not key >> 63:
            # Until its image is loaded, a selector holds a pointer to its name.
            return f"@selector({self.read_name(key)})"
        chunk, entry = divmod((key >> name_shift) % name_limit, chunk_size)
        text = self.read_word(self.read_word(chunks, chunk) + entry * entry_size + text_offset)
        return f"@selector({self.read_name(text)})"

    def ivar_offsets(self, cls: int) -> dict[tuple[str, str], int]:
        """By the names of the class that declares an ivar, and of the ivar."""
        offsets: dict[tuple[str, str], int] = {}
        seen = set()
        while cls and cls not in seen:
            seen.add(cls)
            owner = self.class_name(cls)
            if ivars := self.read_word(cls, CLASS_IVARS):
                first, stride = ivars + 2 * self.word_size(), self.read_word(ivars, 1)
                for index in range(self.read_int(ivars)):
                    text = self.read_word(ivar := first + index * stride)
                    # Bit-fields may have no name. The first of those is kept.
                    name = self.read_name(text) if self.read_bytes(text, 1)[0] else ""
                    offset = self.read_int(self.read_word(ivar, IVAR_OFFSET))
                    offsets.setdefault((owner, name), offset)
            cls = self.read_word(cls, CLASS_SUPERCLASS)
        return offsets
