// The layouts of strong and weak ivars. The expected bytes are those that clang gives on macOS.
#include "tracked.h"

#define CLASS(name, superclass, ...) \
  @interface name : superclass {     \
    __VA_ARGS__                      \
  }                                  \
  @end                               \
  @implementation name               \
  @end

CLASS(Mixed, BatonObject, id a; id b; intptr_t n; __weak id w; void (^block)(void);
      __unsafe_unretained id u; __weak id x; char c;)
CLASS(Derived, Mixed, char flag; id d;)
CLASS(Long, BatonObject, void* gap[17]; id many[18];)
CLASS(Packed, Mixed, id p __attribute__((packed)); id q;)
CLASS(Numbers, Mixed, int i;)

static void check_layouts(Class cls, const char* strong, const char* weak) {
  const char* actual[] = {(const char*)class_getIvarLayout(cls),
                          (const char*)class_getWeakIvarLayout(cls)};
  CHECK_STR(actual[0] ? actual[0] : "null", strong);
  CHECK_STR(actual[1] ? actual[1] : "null", weak);
}

TEST(a_layout_covers_the_classs_own_ivars) {
  for (int again = 0; again < 2; again++) {
    check_layouts([Mixed class], "\x02\x21", "\x31\x21");
    check_layouts([Derived class], "\x01", "null");
    check_layouts([Long class], "\xf0\x2f\x03", "null");
    CHECK(class_getIvarLayout([Packed class]));
    check_layouts([Numbers class], "null", "null");
    check_layouts(object_getClass([Mixed class]), "null", "null");
    check_layouts(Nil, "null", "null");
  }
}

TEST(a_class_under_construction_takes_a_copy) {
  Class cls = objc_allocateClassPair([BatonObject class], "Made", 0);
  uint8_t layout[] = {0x11, 0};
  class_setIvarLayout(cls, layout);
  layout[0] = 0x01;
  class_setWeakIvarLayout(cls, layout);
  objc_registerClassPair(cls);
  check_layouts(cls, "\x11", "\x01");
}

OUTPUT_TEST(a_registered_class_keeps_its_layout, "layout of class Mixed cannot change") {
  class_setIvarLayout([Mixed class], NULL);
  check_layouts([Mixed class], "\x02\x21", "\x31\x21");
}
