"""Makes room in gnustep-corebase's sources for what sdk/foundation/bridging/ defines."""

from rewriting import Tree

# Each becomes upstream_NAME, which ours may call.
REPLACED_FUNCTIONS = """
    CFRetain CFRelease CFHash CFCopyDescription GSRuntimeDeallocateInstance
    CFArrayCreateCopy CFArrayCreateMutableCopy CFArrayGetFirstIndexOfValue CFArrayGetLastIndexOfValue
    CFArrayGetCountOfValue CFArrayReplaceValues CFArraySetValueAtIndex
    CFDictionaryCreateCopy CFDictionaryCreateMutableCopy CFDictionaryAddValue
    CFSetCreateCopy CFSetCreateMutableCopy
    CFDataCreateCopy CFDataCreateMutableCopy
    CFStringCreateWithSubstring CFStringGetBytes CFStringGetCString CFStringGetCStringPtr
    CFStringCreateCopy CFStringCompareWithOptionsAndLocale CFStringFindWithOptionsAndLocale
    __CFStringMakeConstantString CFErrorCreate
""".split()


def apply(tree: Tree) -> None:
    for name in REPLACED_FUNCTIONS:
        tree.replace("Source/*.c", rf"^(?:\w+ )?(?={name} ?\()", r"\g<0>upstream_")
    for name in ("kCFNull", "kCFBooleanTrue", "kCFBooleanFalse"):
        tree.replace("Source/*.c", rf"^(?:const )?CF\w+Ref (?={name} =)", r"\g<0>upstream_")
        tree.replace("Source/*.c", rf"GSRuntimeConstantInit \((?={name},)", r"\g<0>upstream_")
    tree.replace("Source/CFConstantString.c", r"^ *GSRuntimeConstantInit \(kCFRunLoop.*", "", count=2)
    # This is a message, which must first initialise the receiver's class.
    tree.replace("Source/GSObjCRuntime.h", r"^#include <objc/runtime\.h>", r"\g<0>\n#include <objc/message.h>")
    tree.replace("Source/GSObjCRuntime.h", r"class_getMethodImplementation \(object_getClass", "objc_msg_lookup (", 4)
    tree.replace("Source/CFArray.c", r"(?<=insertObject:)At", "at")
    # Both go one past the end of a string.
    tree.replace("Source/CFURL.c", r"(?<=AtIndex\(path, filePathLen)", " - 1")
    tree.replace("Source/CFURL.c", r"(?<=idx - resourceSpecifierStart)", " - 1")
    # A function with Copy in its name gives a reference that the caller owns.
    tree.replace(
        "Source/CFError.c", r'CF_OBJC_FUNCDISPATCHV(?=[^;]*"(localized|userInfo))', r"\g<0>_RETAINED", 4
    )
