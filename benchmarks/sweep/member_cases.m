// Ivars and properties.
#include "shapes.h"
#include "specimens.h"

#define FIND_IVAR (it->ivar = class_getInstanceVariable(it->cls, it->member))
#define FIND_HELD (it->ivar = class_getInstanceVariable(it->cls, "held"))
#define FIND_PROPERTY (it->property = class_getProperty(it->cls, it->member))

enum { ANY_IVARS = IVARS | DEPTH | COMPILED, OWN_PROPERTIES = PROPERTIES | COMPILED };

CASE("class_getInstanceVariable", "hit", ANY_IVARS, FIND_IVAR)
CASE("class_getInstanceVariable", "miss", ANY_IVARS,
     !class_getInstanceVariable(it->cls, it->new_name))
CASE("class_getClassVariable", "miss", DEPTH, !class_getClassVariable(it->cls, it->new_name))
CASE("class_copyIvarList", "", IVARS | COMPILED, freed(class_copyIvarList(it->cls, &(unsigned){0})))
GIVEN("ivar_getName", "", COMPILED, FIND_IVAR, ivar_getName(it->ivar)[0] == 'm')
GIVEN("ivar_getOffset", "", COMPILED, FIND_IVAR, ivar_getOffset(it->ivar) > 0)
GIVEN("ivar_getTypeEncoding", "", COMPILED, FIND_IVAR, ivar_getTypeEncoding(it->ivar)[0] == '@')

GIVEN("object_getIvar", "", PLAIN | DEPTH, (HELD = it->value) && FIND_HELD,
      object_getIvar(it->object, it->ivar) == it->value)
GIVEN("object_setIvar", "", PLAIN | DEPTH, FIND_HELD,
      DO(object_setIvar(it->object, it->ivar, it->value)) && HELD == it->value)
GIVEN("object_setIvarWithStrongDefault", "", PLAIN, FIND_HELD,
      DO(object_setIvarWithStrongDefault(it->object, it->ivar, it->value)) && HELD == it->value)
CASE("object_getInstanceVariable", "", ANY_IVARS,
     object_getInstanceVariable(it->object, it->member, &it->memory))
CASE("object_setInstanceVariable", "", ANY_IVARS,
     object_setInstanceVariable(it->object, it->member, it->value))

CASE("class_getProperty", "hit", OWN_PROPERTIES | DEPTH, FIND_PROPERTY)
CASE("class_getProperty", "miss", OWN_PROPERTIES | DEPTH, !class_getProperty(it->cls, it->new_name))
CASE("class_copyPropertyList", "", OWN_PROPERTIES,
     freed(class_copyPropertyList(it->cls, &(unsigned){0})))
STAGED("class_addProperty", "", OWN_PROPERTIES | ONCE, true,
       class_addProperty(it->cls, it->new_name, attributes, attribute_count),
       class_getProperty(it->cls, it->new_name))
STAGED("class_replaceProperty", "", OWN_PROPERTIES | ONCE, true,
       DO(class_replaceProperty(it->cls, it->member, attributes, 2)),
       FIND_PROPERTY && !strchr(property_getAttributes(it->property), 'N'))
GIVEN("property_getName", "", OWN_PROPERTIES, FIND_PROPERTY,
      property_getName(it->property)[0] == 'm')
GIVEN("property_getAttributes", "", OWN_PROPERTIES, FIND_PROPERTY,
      property_getAttributes(it->property)[0] == 'T')
GIVEN("property_copyAttributeList", "", OWN_PROPERTIES, FIND_PROPERTY,
      freed(property_copyAttributeList(it->property, &(unsigned){0})))
GIVEN("property_copyAttributeValue", "hit", OWN_PROPERTIES, FIND_PROPERTY,
      freed(property_copyAttributeValue(it->property, "T")))
GIVEN("property_copyAttributeValue", "miss", COMPILED, FIND_PROPERTY,
      !freed(property_copyAttributeValue(it->property, "C")))
