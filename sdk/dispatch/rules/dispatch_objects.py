"""Makes each object of libdispatch an Objective-C object. sdk/dispatch/objects.c has the rest."""

from rewriting import Tree


def put_class_first(tree: Tree) -> None:
    """The class gets a word of its own, since a runtime may change it. The vtable follows."""
    tree.replace("os/object_private.h", r"define _OS_OBJECT_HEADER\(.*\)", r"\g<0> void *objc_isa;")
    tree.replace(
        "src/object_internal.h",
        r"define DISPATCH_GLOBAL_OBJECT_HEADER\((\w+)\)",
        r"\g<0> .objc_isa = &static_class_##\1,",
        count=2,
    )
    # Queues hold continuations and objects alike, so their fields must line up. A continuation
    # then has 72 bytes, which costs malloc no more than 64, unless it is rounded up.
    header = "src/queue_internal.h"
    tree.replace(header, r"define DISPATCH_CONTINUATION_HEADER\(.*\)", r"\g<0> void *no_isa;", 3)
    tree.replace(header, r"^struct dispatch_apply_s \{", r"\g<0> void *no_isa;")
    tree.replace(header, r"(define _DISPATCH_CONTINUATION_PTRS) 8", r"\1 9")
    tree.replace("src/allocator.c", r"ROUND_UP_TO_CACHELINE_SIZE(?=\(sizeof\(\*dc\)\))", "")


def let_runtime_count(tree: Tree) -> None:
    tree.prepend("src/internal.h", '#include "objects.h"')
    tree.replace("src/init.c", r"(?<=obj = )calloc\(1u, (?=size\))", "allocate_object(cls, ")
    tree.replace("src/init.c", r"\bfree(?=\(obj\))", "free_object")
    tree.replace("src/object.c", r"\bfree(?=\(dou\._os_obj\))", "free_object")
    tree.replace(
        "src/object.c",
        r"^_os_object_retain\(\w+ (\w+)\)\s*\{",
        r"\g<0> if (runtime_retains(\1)) return \1;",
    )
    tree.replace(
        "src/object.c",
        r"^_os_object_release\(\w+ (\w+)\)\s*\{",
        r"\g<0> if (runtime_releases(\1)) return;",
    )


def apply(tree: Tree) -> None:
    put_class_first(tree)
    let_runtime_count(tree)
