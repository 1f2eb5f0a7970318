"""Writes random records and class hierarchies for layouts.m to compare with the compiler.

It leaves out what clang does not encode: packing, vectors, the members of an atomic record, and
whether a bit-field of nonzero width has a name.
"""

import argparse
import random
from dataclasses import dataclass
from pathlib import Path

RECORD_COUNT = 300
CLASS_COUNT = 40

# Widths that hold on every target.
INTEGER_BITS = {
    "_Bool": 1,
    "signed char": 8,
    "unsigned char": 8,
    "short": 16,
    "unsigned short": 16,
    "int": 32,
    "unsigned": 32,
    "long": 32,
    "long long": 64,
    "unsigned long long": 64,
    "WidestInteger": 64,
}
NUMBERS = [*INTEGER_BITS, "float", "double", "long double"]
COMPLEX = ["_Complex float", "_Complex double", "_Complex long double", "_Complex short"]
POINTERS = ["id", "Class", "SEL", "char*", "const void*", "struct Opaque*", "Function", "Block"]
SCALARS = NUMBERS + COMPLEX + POINTERS
ATOMICS = [f"_Atomic({name})" for name in [*NUMBERS, *COMPLEX, "void*"]]
# Good for ivars, whose alignment the compiler records apart from their encoding.
UNENCODABLE = ["Vector", "Aligned32", "Aligned64"]


@dataclass(frozen=True)
class Field:
    name: str  # Empty for a bit-field of zero width.
    declaration: str
    is_bit_field: bool


class Generator:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.small_records: list[str] = []
        self.lines = ['#include "layouts.h"']

    def field(self, name: str, bit_field_share: float, extra_types: list[str]) -> Field:
        if self.random.random() < bit_field_share:
            integer = self.random.choice(list(INTEGER_BITS))
            width = self.random.randint(1, INTEGER_BITS[integer])
            return Field(name, f"{integer} {name} : {width};", True)
        groups = [["char"], SCALARS, SCALARS, ATOMICS, self.small_records, extra_types]
        element = self.random.choice(self.random.choice([group for group in groups if group]))
        bounds = self.random.choice(["", "", "", "", "[1]", "[3]", "[2][3]"])
        return Field(name, f"{element} {name}{bounds};", False)

    def fields(self, prefix: str, extra_types: list[str]) -> list[Field]:
        bit_field_share = self.random.choice([0, 0.3, 0.8])
        fields = []
        for index in range(self.random.randint(1, 7)):
            fields.append(self.field(f"{prefix}{index}", bit_field_share, extra_types))
            if self.random.random() < bit_field_share / 4:
                fields.append(Field("", f"{self.random.choice(list(INTEGER_BITS))} : 0;", True))
        return fields

    def add_record(self, index: int) -> str:
        """Declares a record and returns its entry in the table."""
        name = f"{self.random.choice(['struct', 'struct', 'union'])} Record{index}"
        fields = self.fields("m", [])
        self.lines.append(f"{name} {{ {' '.join(field.declaration for field in fields)} }};")
        if len(fields) <= 3:
            self.small_records.append(name)
        offsets = ("BIT_FIELD" if f.is_bit_field else f"offsetof({name}, {f.name})" for f in fields)
        return f"TYPE_CASE({name}, {len(fields)}, {', '.join(offsets)})"

    def add_class(self, index: int) -> str:
        """Declares a subclass of a recent class, or of the root, and returns its entry."""
        name = f"Class{index}"
        parent = self.random.randint(index - 5, index - 1)
        superclass = f"Class{parent}" if parent >= 0 and index % 4 != 0 else "LayoutRoot"
        fields = self.fields(f"c{index}_", UNENCODABLE)
        self.lines.append(f"@interface {name} : {superclass} {{ @public")
        self.lines += [field.declaration for field in fields]
        self.lines.append(f"}} @end\nstatic void survey_{name}(id object, Survey* survey) {{")
        if superclass != "LayoutRoot":
            self.lines.append(f"survey_{superclass}(object, survey);")
        for field in fields:
            if field.name:
                visit = "VISIT_BIT_FIELD" if field.is_bit_field else "VISIT_IVAR"
                self.lines.append(f"{visit}({name}, {field.name});")
        self.lines.append("}")
        return f'{{"{name}", survey_{name}}}'

    def add_table(self, element: str, name: str, entries: list[str]) -> None:
        self.lines.append(f"const {element} {name}s[] = {{\n" + ",\n".join(entries) + "};")
        self.lines.append(f"const size_t {name}_count = {len(entries)};")

    def source(self) -> str:
        types = [f"TYPE_CASE({name}, 0, 0)" for name in SCALARS + ATOMICS]
        types += [self.add_record(index) for index in range(RECORD_COUNT)]
        self.add_table("TypeCase", "type_case", types)
        self.add_table("ClassCase", "class_case", [self.add_class(i) for i in range(CLASS_COUNT)])
        # Shuffled, so that some subclasses load before their superclass.
        for index in self.random.sample(range(CLASS_COUNT), CLASS_COUNT):
            self.lines.append(f"@implementation Class{index} @end")
        return "\n".join(self.lines) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("output", type=Path)
    arguments = parser.parse_args()
    arguments.output.write_text(Generator(arguments.seed).source())


if __name__ == "__main__":
    main()
