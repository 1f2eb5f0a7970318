"""Mends CFArray and CFBinaryHeap."""

from rewriting import Tree


def apply(tree: Tree) -> None:
    # A caller may have the callbacks on its stack.
    for source, count in (("Source/CFArray.c", 2), ("Source/CFBinaryHeap.c", 1)):
        tree.replace(source, r"const (\w+) \*_callBacks;", r"\g<0> \1 _kept;", count)
        tree.replace(
            source,
            r"(?<=new->_callBacks = )callBacks;",
            "&new->_kept; new->_kept = *callBacks;",
            count,
        )
    # The last value, which takes the minimum's place, sank to the bottom whatever its rank.
    tree.replace(
        "Source/CFBinaryHeap.c",
        r"(?=heap->_values\[idx\] = v;)",
        "if (compare ? compare (last, v, info) != kCFCompareGreaterThan : last <= v) break; ",
    )
