// Encodings of C++ types, whose names may hold any punctuation.
#include <objc/encoding.h>
#include <stdlib.h>

#include "check.h"

template <char Separator, typename Function>
struct Table {
  char tag;
  Function* function;
};
using Awkward = Table<'}', Table<',', void(int, char)>>;

__attribute__((objc_root_class))
@interface Shelf {
  Class isa;
}
@property (nonatomic) Awkward table;
@end

@implementation Shelf
@end

TEST(template_names_do_not_confuse_the_parsers) {
  CHECK_EQ(objc_sizeof_type(@encode(Awkward)), sizeof(Awkward));

  Class shelf = objc_getRequiredClass("Shelf");
  Method setter = class_getInstanceMethod(shelf, @selector(setTable:));
  CHECK_EQ(method_getNumberOfArguments(setter), 3);

  unsigned count = 0;
  objc_property_attribute_t* list =
      property_copyAttributeList(class_getProperty(shelf, "table"), &count);
  CHECK_EQ(count, 3);
  CHECK_STR(list[0].value, @encode(Awkward));
  CHECK_STR(list[2].value, "_table");
  free(list);
}
