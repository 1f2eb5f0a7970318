// Modules that the runtime must refuse. Most are built by hand, since no compiler here emits them.
#include "check.h"
#include "mixed.h"

struct Class {
  struct Class* isa;
  const char* superclass;
  const char* name;
  long version, info, size;
  void* ivars;
  void* rest[6];
  long abi_version;
  void* extension[4];
};

struct Symbols {
  long selector_count;
  void* selectors;
  short class_count, category_count;
  void* definitions[2];
};

struct Module {
  long version, size;
  const char* source;
  struct Symbols* symbols;
  int memory_model;
};

void __objc_exec_class(struct Module* module);

static struct Class meta = {.name = "ByHand", .info = 2};

static void load_class(struct Class* cls) {
  static struct Symbols symbols = {.class_count = 1};
  static struct Module module = {8, sizeof module, "by_hand.m", &symbols, 0};
  symbols.definitions[0] = cls;
  __objc_exec_class(&module);
}

// Bigger than the literals that this module has for it.
@interface Wide : Modern
@end

@implementation Wide
@end

FATAL_TEST(unknown_module_version, "misfits.* module of the unknown ABI version 11") {
  static struct Module module = {.version = 11};
  __objc_exec_class(&module);
}

FATAL_TEST(garbage_collected_module, "old.m in .*misfits.* needs a garbage collector") {
  static struct Module module = {10, sizeof module, "old.m", NULL, 2};
  __objc_exec_class(&module);
}

FATAL_TEST(unknown_class_version, "class ByHand in .*misfits.* has the unknown ABI version 7") {
  static struct Class cls = {.isa = &meta, .name = "ByHand", .info = 0x11, .abi_version = 7};
  load_class(&cls);
}

FATAL_TEST(unknown_protocol_version, "protocol Odd in .*misfits.* has the unknown ABI version 9") {
  static const void* protocol[9] = {(void*)9, "Odd"};
  static void* list[] = {NULL, (void*)1, protocol};
  static struct Class cls = {.isa = &meta, .name = "ByHand", .info = 1, .rest[4] = list};
  load_class(&cls);
}

FATAL_TEST(fragile_class_under_a_grown_superclass,
           "class ByHand has a fragile ABI, and its superclass Modern has grown into its ivar x") {
  static struct {
    int count;
    const char *name, *type;
    int offset;
  } ivars = {1, "x", "i", sizeof(id)};
  static struct Class cls = {.isa = &meta,
                             .superclass = "Modern",
                             .name = "ByHand",
                             .info = 1,
                             .size = 2 * sizeof(id),
                             .ivars = &ivars};
  load_class(&cls);
}

FATAL_TEST(literal_of_a_class_that_is_too_big,
           "class Wide is too big for the string literals.*class Wide is used before") {
  [(id) @"longer than a small string" fill];
}
