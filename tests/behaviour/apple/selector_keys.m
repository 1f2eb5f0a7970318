// As keys of associations, selectors of one name are one key.
#include "tracked.h"

@interface Tagged : Tracked
@end
@implementation Tagged
- (id)tag {
  return objc_getAssociatedObject(self, _cmd);
}
- (void)setTag:(id)tag {
  objc_setAssociatedObject(self, @selector(tag), tag, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
}
@end

static void set(id object, const void* key, id value) {
  objc_setAssociatedObject(object, key, value, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
}

TEST(every_selector_of_a_name_sets_gets_and_removes) {
  const SEL keys[] = {
    @selector(tag),
    sel_registerName("tag"),
    sel_registerTypedName_np("tag", "d@:"),
    method_getName(class_getInstanceMethod([Tagged class], @selector(tag)))
  };
  CHECK(keys[0] != keys[2] && keys[0] != keys[3]);
  Tagged* object = [Tagged new];
  for (int i = 0; i < 4 * 4 * 4; i++) {
    id value = [Tracked new];
    [object setTag:object];
    set(object, keys[i % 4], value);
    objc_release(value);
    CHECK([object tag] == value && objc_getAssociatedObject(object, keys[i / 4 % 4]) == value);
    CHECK(!objc_getAssociatedObject(object, @selector(setTag:)));
    set(object, keys[i / 16], nil);
    CHECK(![object tag]);
    CHECK_EQ(take_deaths(), 1);
  }
  objc_release(object);
  CHECK_EQ(take_deaths(), 1);
}

TEST(a_name_that_only_the_runtime_has_seen) {
  id object = [Tracked new];
  set(object, sel_registerName("unseen"), object);
  CHECK(objc_getAssociatedObject(object, sel_registerTypedName_np("unseen", "v@:")) == object);
}

TEST(other_pointers_are_neither_read_nor_merged) {
  const SEL literal = @selector(tag);
  void* selector = (void*)literal;
  const void* look_alike[2] = {*(void**)selector};
  const void* keys[] = {
    selector,
    NULL,
    (void*)1,
    (void*)4096,
    (void*)-16,
    look_alike,
    (char*)selector + 1,
    (void**)selector + 1,
    sel_getName(@selector(tag)),
    sel_getName(sel_registerName("made")),
    sel_registerName("made")
  };
  enum { count = sizeof keys / sizeof *keys };
  id object = [Tracked new];
  id values[count];
  for (int i = 0; i < count; i++) set(object, keys[i], values[i] = [Tracked new]);
  for (int i = 0; i < count; i++) {
    CHECK(objc_getAssociatedObject(object, keys[i]) == values[i]);
    CHECK_EQ(sel_isMapped((SEL)keys[i]), i == 0 || i == count - 1);
  }
}
