"""Makes arrays and heaps copy their callbacks, which a caller may have on its stack."""

from rewriting import Tree


def apply(tree: Tree) -> None:
    for source, count in (("Source/CFArray.c", 2), ("Source/CFBinaryHeap.c", 1)):
        tree.replace(source, r"const (\w+) \*_callBacks;", r"\g<0> \1 _kept;", count)
        tree.replace(
            source,
            r"(?<=new->_callBacks = )callBacks;",
            "&new->_kept; new->_kept = *callBacks;",
            count,
        )
