"""Copies upstream's headers and sources to a folder, and changes them by rule on the way.

A rule file is a module with a function `apply(tree: Tree) -> None`. They run in the order of their names.
"""

import argparse
import fnmatch
import re
import runpy
import sys
import traceback
from collections.abc import Callable
from pathlib import Path

Replacement = str | Callable[[re.Match[str]], str]
SOURCE_SUFFIXES = (".h", ".c", ".cpp", ".m")


def stop(problem: str) -> SystemExit:
    """Names the line of the rule file that is at fault."""
    rules = [frame for frame in traceback.extract_stack() if frame.filename != __file__]
    return SystemExit(f"{rules[-1].filename}:{rules[-1].lineno}: error: {problem}")


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="surrogateescape")


class Tree:
    """The text of each file, by its path in the output, such as "Foundation/NSArray.h"."""

    def __init__(self) -> None:
        self.files: dict[str, str] = {}

    def names(self, glob: str) -> list[str]:
        found = fnmatch.filter(sorted(self.files), glob)
        if not found:
            raise stop(f"there is no file {glob}")
        return found

    def replace(self, glob: str, pattern: str, replacement: Replacement, count: int = 1) -> None:
        """As re.sub, with ^ and $ at each line. The files must have `count` matches between them."""
        found = 0
        for name in self.names(glob):
            text, matches = re.subn(pattern, replacement, self.files[name], flags=re.MULTILINE)
            self.files[name] = text
            found += matches
        if found != count:
            raise stop(f"{pattern!r} matches {found} times in {glob}, not {count}")

    def prepend(self, glob: str, text: str) -> None:
        for name in self.names(glob):
            self.files[name] = f"{text}\n{self.files[name]}"

    def append(self, glob: str, text: str) -> None:
        """Adds the text inside a header's include guard, at the end."""
        for name in self.names(glob):
            guard_end = self.files[name].rfind("\n#endif")
            if guard_end < 0:
                raise stop(f"{name} has no include guard")
            self.files[name] = f"{self.files[name][:guard_end]}\n{text}{self.files[name][guard_end:]}"

    def remove(self, glob: str) -> None:
        """Makes way for a file of ours with the same name."""
        for name in self.names(glob):
            del self.files[name]

    def copy(self, folder: Path) -> None:
        for path in folder.rglob("*"):
            if path.suffix in SOURCE_SUFFIXES:
                self.files[str(path.relative_to(folder.parent))] = read(path)

    def add(self, folder: Path) -> None:
        for path in filter(Path.is_file, folder.rglob("*")):
            name = str(path.relative_to(folder))
            if name in self.files:
                raise SystemExit(f"{path}: error: upstream has {name} too; a rule must remove that")
            self.files[name] = read(path)

    def write(self, folder: Path) -> None:
        """Touches only what has changed, for make's sake."""
        for path in list(filter(Path.is_file, folder.rglob("*"))):
            if str(path.relative_to(folder)) not in self.files:
                path.unlink()
        for name, text in self.files.items():
            path = folder / name
            if not path.exists() or read(path) != text:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(text, encoding="utf-8", errors="surrogateescape")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("--copy", type=Path, nargs="+", required=True, help="upstream's folders")
    parser.add_argument("--rules", type=Path, help="a folder of rule files")
    parser.add_argument("--add", type=Path, help="a folder of files that are added as they are")
    arguments = parser.parse_args()

    tree = Tree()
    for folder in arguments.copy:
        tree.copy(folder)
    if arguments.rules:
        sys.path.append(str(arguments.rules))
        for rules in sorted(arguments.rules.glob("*.py")):
            runpy.run_path(str(rules))["apply"](tree)
    if arguments.add:
        tree.add(arguments.add)
    tree.write(arguments.output)


if __name__ == "__main__":
    main()
