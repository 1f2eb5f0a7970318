#!/usr/bin/env python3
"""Fails unless the tests call every method of Foundation's classes that takes a block.

Its arguments are clang's AST dumps: first that of Foundation.h, then those of the tests.
"""

import re
import sys
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

Method = tuple[str, str]  # A class and a selector.


def declared(dump: list[str]) -> Iterator[Method]:
    owner = selector = None
    for line in dump:
        if top := re.match(r"[|`]-(\w+) .*?(\w*)$", line):
            owner = top[2] if top[1] == "ObjCInterfaceDecl" else None
        elif extended := re.match(r"..[|`]-ObjCInterface \S+ '(\w+)'", line):
            owner = extended[1]
        elif method := re.match(r"..[|`]-ObjCMethodDecl .* [-+] (\S+) '", line):
            selector = method[1]
        elif re.match(r"....[|`]-ParmVarDecl .*\(\^", line) and owner and selector:
            yield owner, selector


def called(dump: list[str]) -> Iterator[Method]:
    """A receiver counts as its static type."""
    for line, first_child in pairwise(dump):
        if message := re.search(r"ObjCMessageExpr .* selector=(\S+)(?: class='(\w+)')?", line):
            receiver = re.search(r"'(\w+)", first_child)
            yield message[2] or (receiver[1] if receiver else ""), message[1]


def main() -> int:
    header, *tests = (Path(name).read_text().splitlines() for name in sys.argv[1:])
    methods = set(declared(header))
    if ("NSTimer", "timerWithTimeInterval:repeats:block:") not in methods:
        sys.exit("error: the dump of Foundation.h was not understood")
    missing = methods.difference(*map(called, tests))
    for owner, selector in sorted(missing):
        print(f"error: no test calls [{owner} {selector}]")
    print(f"{len(methods) - len(missing)} of Foundation's {len(methods)} block methods are called")
    return 1 if missing else 0


if __name__ == "__main__":
    sys.exit(main())
