"""Lets Objective-C see GCD's objects as objects, which upstream does only on Apple's systems."""

from rewriting import Tree


def apply(tree: Tree) -> None:
    tree.replace(
        "os/object.h",
        r"^#ifndef (OS_OBJECT_HAVE_OBJC_SUPPORT)$",
        r"#if defined(__OBJC__) && !defined(\1)\n#define \1 1\n#endif\n\g<0>",
    )
    # Only Baton has the runtime's header of this name.
    tree.replace("os/object.h", r"<objc/NSObject\.h>", "<Foundation/NSObject.h>")
