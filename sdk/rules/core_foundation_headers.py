"""Lets ARC code use Core Foundation as it does on Apple's systems."""

from rewriting import Tree


def apply(tree: Tree) -> None:
    # ARC then knows from a function's name who owns its result, and asks for no __bridge on its arguments.
    for marker, word in (("BEGIN", "begin"), ("END", "end")):
        pragma = rf"\g<0>\n#pragma clang arc_cf_code_audited {word}"
        tree.replace("CoreFoundation/CF*.h", rf"^CF_EXTERN_C_{marker}\b", pragma, count=31)
    # ARC lets a constant be cast to an object without __bridge.
    tree.replace("CoreFoundation/CFBase.h", r"(?=CFNullRef kCFNull;)", "const ")
    tree.replace("CoreFoundation/CFBase.h", r"^#define CFBridgingRe(tain|lease)\(.*", "", count=6)
    tree.append("CoreFoundation/CFBase.h", "#include <baton/bridging.h>")
    tree.replace("CoreFoundation/CFRunLoop.h", r"(?=int mach_port_t;)", "unsigned ")
    tree.replace("CoreFoundation/CFRunLoop.h", r"^CF_EXPORT Boolean\s+_CFRunLoopHasAny[^;]*;", "")
    tree.append("CoreFoundation/CFRunLoop.h", "#include <baton/run_loop_handlers.h>")
    # A literal of Objective-C can initialise a static variable.
    tree.replace(
        "CoreFoundation/CFString.h",
        r"^#define CFSTR\(.*",
        r"#ifdef __OBJC__\n#define CFSTR(text) BATON_CFSTR(text)\n#else\n\g<0>\n#endif",
    )
