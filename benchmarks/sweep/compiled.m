// Many compiled classes and protocols in two sizes, since a runtime may store them differently
// from those made at run time.
#include "specimens.h"

// clang-format off
#define TEN(X, p) X(p##0) X(p##1) X(p##2) X(p##3) X(p##4) X(p##5) X(p##6) X(p##7) X(p##8) X(p##9)
#define SMALL(X) TEN(X, m0)
#define LARGE(X) TEN(X, m0) TEN(X, m1) TEN(X, m2) TEN(X, m3) TEN(X, m4) \
                 TEN(X, m5) TEN(X, m6) TEN(X, m7) TEN(X, m8) TEN(X, m9)
#define EIGHT(X, p) X(p##0) X(p##1) X(p##2) X(p##3) X(p##4) X(p##5) X(p##6) X(p##7)
#define SIXTY_FOUR(X, p) EIGHT(X, p##0) EIGHT(X, p##1) EIGHT(X, p##2) EIGHT(X, p##3) \
                         EIGHT(X, p##4) EIGHT(X, p##5) EIGHT(X, p##6) EIGHT(X, p##7)

#define PARENT(name) @protocol name @end
#define IVAR(name) id name;
#define PROPERTY(name) @property (nonatomic, readonly) id name;
// NOLINTNEXTLINE(bugprone-macro-parentheses): it is a declaration.
#define METHOD(name) - (id)name { return self; }
#define CLASS(name, MEMBERS, ...)                                             \
  @protocol name <__VA_ARGS__> MEMBERS(PROPERTY) @end                         \
  @interface name : Specimen <name> { MEMBERS(IVAR) } MEMBERS(PROPERTY) @end  \
  @implementation name MEMBERS(METHOD) @end
#define SMALL_CLASS(name) CLASS(name, SMALL, P5)
#define LARGE_CLASS(name) CLASS(name, LARGE, P0, P1, P2, P3, P4, P5, P6, P7, P8, P9)

TEN(PARENT, P)
SIXTY_FOUR(SMALL_CLASS, Small)
SIXTY_FOUR(LARGE_CLASS, Large)

// A message to a class, or a search for its name, would warm it; so read the compiler's reference.
#define DECLARE(name) extern Class name##_reference __asm__("._OBJC_REF_CLASS_" #name);
#define ENTRY(name) {#name, name##_reference, @protocol(name), @protocol(P5)},
SIXTY_FOUR(DECLARE, Small)
SIXTY_FOUR(DECLARE, Large)
// clang-format on

Compiled compiled_specimen(size_t member_count, size_t index) {
  const Compiled small[] = {SIXTY_FOUR(ENTRY, Small)};
  const Compiled large[] = {SIXTY_FOUR(ENTRY, Large)};
  return member_count == 10 ? small[index] : large[index];
}
