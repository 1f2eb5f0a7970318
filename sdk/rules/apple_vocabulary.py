"""Makes Foundation's headers bring Apple's macros, types and small functions."""

from rewriting import Tree


def apply(tree: Tree) -> None:
    versions = "GNUstepBase/GSVersionMacros.h"
    tree.prepend(versions, "#include <baton/annotations.h>")
    # Upstream takes this macro for a wish to hide whatever that release of macOS lacks.
    tree.replace(
        versions, r"^#ifdef\s+MAC_OS_X_VERSION_MAX_ALLOWED$", "#ifndef BATON_DEFAULT_RELEASE"
    )
    runtime = "Foundation/NSObjCRuntime.h"
    tree.replace(runtime, r"^(#define NS_UNAVAILABLE)$", r"\1 UNAVAILABLE_ATTRIBUTE")
    # A function that Objective-C defines must link when Objective-C++ calls it.
    tree.replace(runtime, r"^(#define FOUNDATION_EXPORT) .*", r"\1 FOUNDATION_EXTERN")
    tree.append("CoreFoundation/CoreFoundation.h", "#include <CoreFoundation/CFStringTokenizer.h>")
    tree.append("Foundation/NSGeometry.h", "#include <CoreGraphics/CGGeometry.h>")
    tree.append("Foundation/Foundation.h", "#include <baton/libc.h>")
