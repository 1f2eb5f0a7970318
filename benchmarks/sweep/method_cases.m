// Selectors, and finding, describing and changing methods.
#include "shapes.h"
#include "specimens.h"

#define FIND_METHOD (it->method = class_getInstanceMethod(it->cls, it->selector))
#define NEW_SELECTOR (it->new_selector = sel_registerTypedName_np(it->new_name, GETTER_TYPES))

enum {
  ANY_METHODS = CLASSES | DEPTH | METHODS | COMPILED,
  CHANGED = CLASSES | SUBCLASSES | METHODS | COMPILED,
};

CASE("sel_registerName", "hit", SELECTORS, sel_registerName(it->member))
CASE("sel_getUid", "hit", SELECTORS, sel_getUid(it->member))
CASE("sel_registerTypedName_np", "hit", SELECTORS,
     sel_registerTypedName_np(it->member, GETTER_TYPES) == it->selector)
STAGED("sel_registerName", "new", SELECTORS | ONCE, true,
       it->new_selector = sel_registerName(it->new_name),
       same_text(sel_getName(it->new_selector), it->new_name))
STAGED("sel_registerTypedName_np", "new", SELECTORS | ONCE, true, NEW_SELECTOR,
       same_text(sel_getName(it->new_selector), it->new_name))
CASE("sel_getName", "", SELECTORS, sel_getName(it->selector)[0] == 's')
CASE("sel_getType_np", "", SELECTORS, sel_getType_np(it->selector)[0] == '@')
GIVEN("sel_isEqual", "hit", SELECTORS, it->new_selector = sel_registerName(it->member),
      sel_isEqual(it->selector, it->new_selector))
GIVEN("sel_isEqual", "miss", SELECTORS, NEW_SELECTOR, !sel_isEqual(it->selector, it->new_selector))
CASE("sel_copyTypes_np", "hit", SELECTORS, sel_copyTypes_np(it->member, (const char* [4]){0}, 4))
CASE("sel_copyTypedSelectors_np", "hit", SELECTORS,
     sel_copyTypedSelectors_np(it->member, (SEL[4]){0}, 4))
CASE("sel_copyTypedSelectors_np", "miss", SELECTORS,
     !sel_copyTypedSelectors_np(it->new_name, (SEL[4]){0}, 4))

CASE("class_getInstanceMethod", "hit", ANY_METHODS, FIND_METHOD)
CASE("class_getInstanceMethod", "unsent", METHODS | COMPILED | UNSENT, FIND_METHOD)
GIVEN("class_getInstanceMethod", "miss", ANY_METHODS, NEW_SELECTOR,
      !class_getInstanceMethod(it->cls, it->new_selector))
CASE("class_getClassMethod", "hit", DEPTH | COMPILED,
     class_getClassMethod(it->cls, @selector(itself)))
GIVEN("class_getClassMethod", "miss", DEPTH, NEW_SELECTOR,
      !class_getClassMethod(it->cls, it->new_selector))
CASE("class_respondsToSelector", "hit", ANY_METHODS,
     class_respondsToSelector(it->cls, it->selector))
GIVEN("class_respondsToSelector", "miss", ANY_METHODS, NEW_SELECTOR,
      !class_respondsToSelector(it->cls, it->new_selector))
CASE("class_getMethodImplementation", "hit", CLASSES | DEPTH | METHODS,
     class_getMethodImplementation(it->cls, it->selector) == SELF_IMP)
GIVEN("class_getMethodImplementation", "miss", DEPTH | METHODS, NEW_SELECTOR,
      class_getMethodImplementation(it->cls, it->new_selector) != SELF_IMP)
CASE("class_getMethodImplementation_stret", "hit", DEPTH,
     class_getMethodImplementation_stret(it->cls, @selector(unitFrame)))
CASE("class_copyMethodList", "", METHODS | COMPILED,
     freed(class_copyMethodList(it->cls, &(unsigned){0})))

#define OF_METHOD(function, shapes, condition) GIVEN(function, "", shapes, FIND_METHOD, condition)

OF_METHOD("method_getName", COMPILED, method_getName(it->method))
OF_METHOD("method_getTypedSelector_np", COMPILED, method_getTypedSelector_np(it->method))
OF_METHOD("method_getImplementation", METHODS, method_getImplementation(it->method) == SELF_IMP)
OF_METHOD("method_getTypeEncoding", COMPILED, method_getTypeEncoding(it->method)[0] == '@')
OF_METHOD("method_getDescription", COMPILED, method_getDescription(it->method)->types[0] == '@')
OF_METHOD("method_getNumberOfArguments", FIELDS, method_getNumberOfArguments(it->method) == 3)
OF_METHOD("method_get_number_of_arguments", FIELDS, method_get_number_of_arguments(it->method) == 3)
OF_METHOD("method_copyReturnType", FIELDS, freed(method_copyReturnType(it->method)))
OF_METHOD("method_copyArgumentType", FIELDS, freed(method_copyArgumentType(it->method, 2)))
OF_METHOD("method_getReturnType", FIELDS,
          DO(method_getReturnType(it->method, it->member, sizeof it->member)) &&
              it->member[0] == '@')
OF_METHOD("method_getArgumentType", FIELDS,
          DO(method_getArgumentType(it->method, 2, it->member, sizeof it->member)) &&
              it->member[0] == '{')

static id return_nil(id self, SEL selector) {
  (void)self;
  (void)selector;
  return nil;
}

#define NIL_IMP ((IMP)(void*)return_nil)
#define IS_SENT() answers(it->object, it->selector)
#define ADD_NIL_METHOD()                                                                \
  (NEW_SELECTOR && class_addMethod(it->cls, it->new_selector, NIL_IMP, GETTER_TYPES) && \
   (it->other_method = class_getInstanceMethod(it->cls, it->new_selector)))

// Alternates, since a runtime may notice that nothing changes.
static IMP next_imp(Subject* it) {
  it->memory = it->memory == (void*)NIL_IMP ? (void*)SELF_IMP : (void*)NIL_IMP;
  return (IMP)it->memory;
}

static bool has_last_imp(Subject* it) { return IS_SENT() == (it->memory == (void*)SELF_IMP); }

STAGED("class_addMethod", "new", CHANGED | ONCE, NEW_SELECTOR,
       class_addMethod(it->cls, it->new_selector, SELF_IMP, GETTER_TYPES),
       answers(it->object, it->new_selector))
CASE("class_addMethod", "existing", METHODS | COMPILED,
     !class_addMethod(it->cls, it->selector, NIL_IMP, GETTER_TYPES))
STAGED("class_replaceMethod", "", CHANGED, IS_SENT(),
       class_replaceMethod(it->cls, it->selector, next_imp(it), GETTER_TYPES), has_last_imp(it))
STAGED("method_setImplementation", "", CHANGED, IS_SENT() && FIND_METHOD,
       method_setImplementation(it->method, next_imp(it)), has_last_imp(it))
GIVEN("method_setImplementation+objc_msgSend", "", METHODS, FIND_METHOD,
      method_setImplementation(it->method, next_imp(it)) && has_last_imp(it))
STAGED("method_exchangeImplementations", "", CHANGED, IS_SENT() && ADD_NIL_METHOD() && FIND_METHOD,
       DO(method_exchangeImplementations(it->method, it->other_method)) && next_imp(it),
       has_last_imp(it))

STAGED("object_addMethod_np", "", CLASSES | ONCE, NEW_SELECTOR,
       object_addMethod_np(it->object, it->new_selector, SELF_IMP, GETTER_TYPES),
       answers(it->object, it->new_selector))
STAGED("object_replaceMethod_np", "", CLASSES, true,
       DO(object_replaceMethod_np(it->object, it->selector, next_imp(it), GETTER_TYPES)),
       has_last_imp(it))
