"""Gives Foundation's declarations Apple's types, on which dot syntax and blocks rely."""

import re

from rewriting import Tree

STRINGS = "NSArray<NSString *> *"
STRINGS_BY_STRING = "NSDictionary<NSString *, NSString *> *"
OBJECTS_BY_STRING = "NSDictionary<NSString *, id> *"
FILE_ATTRIBUTES = "NSDictionary<NSFileAttributeKey, id> *"

# For each header and result, a pattern for the first word of the selectors, and how many match.
RESULTS: dict[str, list[tuple[str, str, int]]] = {
    "NSBundle": [
        ("NSArray<NSBundle *> *", "allBundles|allFrameworks", 2),
        (STRINGS, r"pathsForResourcesOfType|localizations|preferredLocalizations\w*", 7),
        (OBJECTS_BY_STRING, "infoDictionary|localizedInfoDictionary", 2),
    ],
    "NSCalendar": [("NSCalendar *", r"\w*[cC]urrentCalendar|calendarWithIdentifier", 3)],
    "NSCalendarDate": [("instancetype", r"calendarDate|dateWith\w+", 4)],
    "NSCharacterSet": [("instancetype", r"\w+CharacterSet|characterSetWith\w+", 25)],
    "NSData": [("instancetype", r"data|dataWith(?!Shm|Shared)\w+", 10)],
    "NSDateFormatter": [(STRINGS, r"\w+Symbols", 18)],
    "NSDecimalNumber": [("instancetype", r"\w*[dD]ecimalNumberHandler\w*", 2)],
    "NSDictionary": [("NSArray<KeyT> *", r"keysSortedByValue\w+", 3)],
    "NSDistributedNotificationCenter": [("instancetype", "defaultCenter", 1)],
    "NSError": [
        ("instancetype", "errorWithDomain", 1),
        (STRINGS, "localizedRecoveryOptions", 1),
        (OBJECTS_BY_STRING, "userInfo", 1),
    ],
    "NSException": [
        (STRINGS, "callStackSymbols", 1),
        ("NSArray<NSNumber *> *", "callStackReturnAddresses", 1),
    ],
    "NSFileHandle": [("instancetype", "pipe", 1)],
    "NSFileManager": [
        (STRINGS, "contentsOfDirectoryAtPath|subpathsAtPath|componentsToDisplayForPath", 3),
        ("NSArray<NSURL *> *", "contentsOfDirectoryAtURL", 1),
        (FILE_ATTRIBUTES, r"attributesOf\w+|fileAttributes|directoryAttributes", 4),
    ],
    "NSHTTPCookie": [
        ("instancetype", "cookieWithProperties", 1),
        ("NSArray<NSHTTPCookie *> *", "cookiesWithResponseHeaderFields", 1),
    ],
    "NSHTTPCookieStorage": [("NSArray<NSHTTPCookie *> *", "cookies|cookiesForURL", 2)],
    "NSIndexPath": [("instancetype", r"indexPathWith\w+", 2)],
    "NSIndexSet": [("instancetype", r"indexSet\w*", 3)],
    "NSLocale": [
        ("NSLocale *", "autoupdatingCurrentLocale", 1),
        (STRINGS, r"availableLocaleIdentifiers|\w*ISO\w+Codes|preferredLanguages", 6),
    ],
    "NSMapTable": [("NSDictionary<KeyT, ValT> *", "dictionaryRepresentation", 1)],
    "NSNotification": [("instancetype", "notificationWithName", 2)],
    "NSObject": [("instancetype", "alloc|allocWithZone|new|init|self|retain|autorelease", 7)],
    "NSOperation": [
        ("NSOperationQueue *", "currentQueue|mainQueue", 2),
        ("NSArray<__kindof NSOperation *> *", "dependencies|operations", 2),
    ],
    "NSPointerArray": [("instancetype", r"pointerArrayWith\w+|\w+ObjectsPointerArray", 4)],
    "NSPointerFunctions": [("instancetype", "pointerFunctionsWithOptions", 1)],
    "NSProcessInfo": [(STRINGS, "arguments", 1), (STRINGS_BY_STRING, "environment", 1)],
    "NSProtocolChecker": [("instancetype", "protocolCheckerWithTarget", 1)],
    "NSRegularExpression": [("NSArray<NSTextCheckingResult *> *", "matchesInString", 1)],
    "NSScanner": [("instancetype", "scannerWithString", 1)],
    "NSSortDescriptor": [("instancetype", "sortDescriptorWithKey", 3)],
    "NSStream": [("instancetype", r"inputStreamWith\w+|outputStreamTo\w+", 6)],
    "NSString": [
        ("instancetype", "localizedStringWithFormat", 1),
        (STRINGS, "pathComponents|stringsByAppendingPaths", 2),
    ],
    "NSThread": [
        (STRINGS, "callStackSymbols", 1),
        ("NSArray<NSNumber *> *", "callStackReturnAddresses", 1),
    ],
    "NSTimeZone": [(STRINGS, "knownTimeZoneNames", 1)],
    "NSURL": [
        (STRINGS, "pathComponents", 1),
        ("NSArray<NSURLQueryItem *> *", "queryItems|percentEncodedQueryItems", 2),
    ],
    "NSURLRequest": [(STRINGS_BY_STRING, "allHTTPHeaderFields", 1)],
    "NSUserDefaults": [(STRINGS, "stringArrayForKey", 1)],
}

# The block that each of upstream's typedefs stands for, and its uses in each header. A typedef
# forgets the collection's type arguments.
BLOCKS: dict[str, tuple[str, dict[str, int]]] = {
    "GSEnumeratorBlock": (
        "void (^)(ElementT, NSUInteger, BOOL *)",
        {"NSArray": 3, "NSOrderedSet": 3},
    ),
    "GSPredicateBlock": (
        "BOOL (^)(ElementT, NSUInteger, BOOL *)",
        {"NSArray": 6, "NSOrderedSet": 6},
    ),
    "GSSetEnumeratorBlock": ("void (^)(ElementT, BOOL *)", {"NSSet": 2}),
    "GSSetFilterBlock": ("BOOL (^)(ElementT, BOOL *)", {"NSSet": 2}),
    "GSKeysAndObjectsEnumeratorBlock": ("void (^)(KeyT, ValT, BOOL *)", {"NSDictionary": 2}),
    "GSKeysAndObjectsPredicateBlock": ("BOOL (^)(KeyT, ValT, BOOL *)", {"NSDictionary": 2}),
}

# Headers in which each method -isSomething is the getter of a property, and how many there are.
FLAGS = {
    "NSBundle": 1,
    "NSByteCountFormatter": 1,
    "NSCalendar": 1,
    "NSDateFormatter": 1,
    "NSFileWrapper": 3,
    "NSHTTPCookie": 3,
    "NSNumberFormatter": 2,
    "NSOperation": 6,
    "NSPort": 1,
    "NSProgress": 7,
    "NSScanner": 1,
    "NSString": 1,
    "NSTask": 1,
    "NSThread": 4,
    "NSTimeZone": 2,
    "NSTimer": 1,
    "NSURL": 2,
    "NSUndoManager": 3,
}

# Headers that do not compile alone.
INCOMPLETE = (
    "NSErrorRecoveryAttempting",
    "NSOrderedSet",
    "NSPersonNameComponents",
    "NSRegularExpression",
    "NSUbiquitousKeyValueStore",
)

# The names of kinds of strings.
STRING_TYPES = (
    "NSCalendarIdentifier",
    "NSErrorUserInfoKey",
    "NSFileAttributeKey",
    "NSFileAttributeType",
    "NSHTTPCookiePropertyKey",
    "NSLocaleKey",
    "NSStreamPropertyKey",
    "NSURLResourceKey",
    "NSValueTransformerName",
)


def header(name: str) -> str:
    return f"Foundation/{name}.h"


def type_results(tree: Tree) -> None:
    for name, results in RESULTS.items():
        for result, selectors, count in results:
            pattern = rf"^([-+])\s*\((?!void)(?:[^()]|\([^()]*\))*\)\s*(?=(?:{selectors})\b)"
            tree.replace(header(name), pattern, rf"\1 ({result}) ", count)


def type_collections(tree: Tree) -> None:
    for typedef, (block, uses) in BLOCKS.items():
        for name, count in uses.items():
            tree.replace(header(name), rf"\({typedef}\)", f"({block})", count)
    # Any class can be named as the key's.
    tree.replace(header("*"), r"\bKeyT:id<NSCopying>", "KeyT", 6)
    tree.replace(
        header("NSDictionary"), r"const GS_GENERIC_TYPE_F\(KeyT,.*\)\[", "const KeyT<NSCopying>[", 2
    )
    tree.replace(
        header("NSDictionary"),
        r"(initWithObjects: \(\S+NSArray,)KeyT(\S+\s+forKeys: \(\S+NSArray,)ValT",
        r"\1ValT\2KeyT",
    )
    # A header can name a collection's type arguments once it has seen this.
    tree.append(
        header("NSObjCRuntime"),
        "#ifdef __OBJC__\n"
        "@class NSArray<__covariant ElementT>, NSDictionary<__covariant KeyT, __covariant ValT>;\n"
        "@class NSHTTPCookie, NSNumber, NSOperationQueue, NSURL, NSURLQueryItem;\n"
        + "".join(f"typedef NSString *{name};\n" for name in STRING_TYPES)
        + "#endif",
    )


def flag_property(getter: re.Match[str]) -> str:
    word = getter[1]
    name = word if word[1].isupper() else word[0].lower() + word[1:]
    access = "readwrite" if re.search(rf"\)\s*set{word}\s*:", getter.string) else "readonly"
    return f"@property ({access}, getter=is{word}) BOOL {name};"


def apply(tree: Tree) -> None:
    type_results(tree)
    type_collections(tree)
    for name, count in FLAGS.items():
        tree.replace(header(name), r"^-\s*\(BOOL\)\s*is([A-Z]\w*)\s*;", flag_property, count)
    tree.replace("GNUstepBase/GSBlocks.h", r"(\(\^name\))\(\)", r"\1(void)")
    tree.append(header("Foundation"), "#import <baton/additions.h>")
    # These are only categories of NSObject, which a class cannot adopt.
    tree.replace(
        header("NSKeyedArchiver"),
        r"^@interface NSObject \((NSKeyed\w+Delegate)\)((?s:.*?)^@end)",
        r"\g<0>\n@protocol \1 <NSObject>\n@optional\2",
        2,
    )
    for name in INCOMPLETE:
        tree.prepend(header(name), "#import <Foundation/NSString.h>")
    tree.replace(header("NSDecimal"), r"\t(exponent|isNegative|length);", r"\t_\1;", 6)
    # An ivar cannot be __block.
    tree.replace(header("NSBackgroundActivityScheduler"), r"BLOCK_SCOPE ", "")
    # A program's own handler of assertions may return.
    tree.replace(header("NSException"), r"(format,\.\.\.) GS_NORETURN_METHOD", r"\1", 2)
