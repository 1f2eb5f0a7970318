// The gnustep-1.x ABI under ARC, in a process that also has older and newer code.
#include <objc/objc-arc.h>

#include "check.h"
#include "mixed.h"

typedef float Wide __attribute__((vector_size(32)));

@interface Modern (Old)
- (int)fromOldCategory;
@end

@interface Holder : Modern {
 @public
  id strong;
  __weak id weak;
  __unsafe_unretained id unretained;
}
@end

@implementation Holder
- (int)measure:(BatonObject*)other {
  return [super measure:other] + 1;
}
@end

// Too many ivars for a bitmap of one word.
#define EIGHT(prefix) \
  prefix##0, prefix##1, prefix##2, prefix##3, prefix##4, prefix##5, prefix##6, prefix##7
@interface Crowded : Fragile {
 @public
  char EIGHT(a), EIGHT(b), EIGHT(c), EIGHT(d), EIGHT(e), EIGHT(f), EIGHT(g), EIGHT(h);
  id strong;
  __weak id weak;
  __unsafe_unretained id unretained;
}
@end

@implementation Crowded
- (int)measure:(BatonObject*)other {
  return [super measure:other] + 2;
}
@end

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are class names.
// No encoding tells the alignment of the first two.
#define ALIGNED_CLASS(Name, declaration) \
  @interface Name : Modern {             \
   @public                               \
    char before;                         \
    declaration;                         \
    char after;                          \
  }                                      \
  @end                                   \
  @implementation Name                   \
  @end
ALIGNED_CLASS(HasVector, Wide value)
ALIGNED_CLASS(HasAttribute, _Alignas(64) int value)
ALIGNED_CLASS(HasLongDouble, long double value)

#define CHECK_ALIGNED(Name, alignment)                                                         \
  do {                                                                                         \
    Name* object = [Name new];                                                                 \
    [object fill];                                                                             \
    volatile uintptr_t address = (uintptr_t)&object->value;                                    \
    CHECK_EQ(address % (alignment), 0);                                                        \
    object->before = object->after = 1;                                                        \
    object->value += 1;                                                                        \
    CHECK([object isFilled]);                                                                  \
    CHECK(&object->after < (char*)(__bridge void*)object + class_getInstanceSize(Name.class)); \
  } while (0)
// NOLINTEND(bugprone-macro-parentheses)

TEST(ivars_slide_past_a_grown_superclass) {
  Holder* holder = [Holder new];
  [holder fill];
  holder->strong = [BatonObject new];
  holder->weak = holder->unretained = holder;
  CHECK([holder isFilled]);
  CHECK(object_getIvar(holder, class_getInstanceVariable(Holder.class, "strong")) ==
        holder->strong);
}

TEST(slid_ivars_stay_aligned) {
  CHECK_ALIGNED(HasVector, _Alignof(Wide));
  CHECK_ALIGNED(HasAttribute, 64);
  CHECK_ALIGNED(HasLongDouble, _Alignof(long double));
}

// Whether a value that only this ivar refers to stays alive, and whether the ivar is then cleared.
static void check_ownership(Class cls, const char* name, bool keeps, bool clears) {
  __weak id watch;
  @autoreleasepool {
    __attribute__((objc_precise_lifetime)) id holder = [cls new];
    Ivar ivar = class_getInstanceVariable(cls, name);
    @autoreleasepool {
      id value = [BatonObject new];
      object_setIvarWithStrongDefault(holder, ivar, value);
      watch = value;
    }
    CHECK_EQ(watch != nil, keeps);
    void* slot = (char*)(__bridge void*)holder + ivar_getOffset(ivar);
    CHECK(clears ? !object_getIvar(holder, ivar) : *(void**)slot != NULL);
  }
  CHECK(!watch);
}

TEST(bitmaps_give_ownership) {
  Class classes[] = {Holder.class, Crowded.class};
  for (int i = 0; i < 2; i++) {
    check_ownership(classes[i], "strong", true, false);
    check_ownership(classes[i], "weak", false, true);
    check_ownership(classes[i], "unretained", false, false);
  }
}

TEST(the_abis_inherit_from_and_extend_each_other) {
  CHECK_EQ([[Holder new] measure:nil], 2);
  CHECK_EQ([[Holder new] fromOldCategory], 8);
  Crowded* crowded = [Crowded new];
  crowded->a0 = 1;
  CHECK_EQ([crowded measure:nil], 42);
  CHECK_EQ(crowded->number, 40);
}

TEST(the_abis_share_protocols) {
  CHECK([Fragile conformsToProtocol:modern_protocol()]);
  CHECK([Modern conformsToProtocol:@protocol(Measured)]);
  CHECK(objc_getProtocol("Measured") == modern_protocol());
  const char* types =
      _protocol_getMethodTypeEncoding(@protocol(Measured), @selector(measure:), YES, YES);
  CHECK(__builtin_strstr(types, "@\"BatonObject\""));
}

TEST(blocks_and_exceptions_keep_counts) {
  __weak id watch;
  @autoreleasepool {
    Holder* holder = [Holder new];
    watch = holder;
    int (^block)(void) = ^{
      return [holder measure:nil];
    };
    @try {
      @throw holder;
    } @catch (Modern* caught) {
      CHECK_EQ([caught measure:nil], block());
    }
  }
  CHECK(!watch);
}
