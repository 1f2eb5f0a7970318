// Finding, describing and making protocols.
#include "shapes.h"
#include "specimens.h"

#define UNTYPED_SELECTOR (it->new_selector = sel_registerName(it->new_name))
#define COUNT (&(unsigned){0})

enum { ADOPTED = ADOPTIONS | COMPILED, DECLARED = REQUIREMENTS | COMPILED };

CASE("objc_getProtocol", "hit", PROTOCOLS | COMPILED, objc_getProtocol(it->name) == it->protocol)
CASE("objc_getProtocol", "miss", PROTOCOLS, !objc_getProtocol(it->new_name))
CASE("objc_copyProtocolList", "", PROTOCOLS, freed(objc_copyProtocolList(COUNT)))
CASE("protocol_getName", "", PROTOCOLS | COMPILED, protocol_getName(it->protocol)[0] == it->name[0])
CASE("protocol_isEqual", "hit", COMPILED, protocol_isEqual(it->protocol, it->protocol))
CASE("protocol_isEqual", "miss", COMPILED, !protocol_isEqual(it->protocol, @protocol(Unadopted)))

CASE("class_conformsToProtocol", "hit", ADOPTED | DEPTH,
     class_conformsToProtocol(it->cls, it->inherited_protocol))
CASE("class_conformsToProtocol", "miss", ADOPTED | DEPTH,
     !class_conformsToProtocol(it->cls, @protocol(Unadopted)))
CASE("protocol_conformsToProtocol", "hit", ADOPTED,
     protocol_conformsToProtocol(it->protocol, it->inherited_protocol))
CASE("protocol_conformsToProtocol", "miss", ADOPTED,
     !protocol_conformsToProtocol(it->protocol, @protocol(Unadopted)))
CASE("class_copyProtocolList", "", ADOPTED, freed(class_copyProtocolList(it->cls, COUNT)))
CASE("protocol_copyProtocolList", "", ADOPTED,
     freed(protocol_copyProtocolList(it->protocol, COUNT)))
STAGED("class_addProtocol", "", ADOPTED | ONCE, true,
       class_addProtocol(it->cls, @protocol(Unadopted)),
       class_conformsToProtocol(it->cls, @protocol(Unadopted)))

CASE("protocol_getMethodDescription", "hit", DECLARED,
     protocol_getMethodDescription(it->protocol, it->selector, YES, YES).name)
GIVEN("protocol_getMethodDescription", "miss", DECLARED, UNTYPED_SELECTOR,
      !protocol_getMethodDescription(it->protocol, it->new_selector, YES, YES).name)
CASE("_protocol_getMethodTypeEncoding", "hit", DECLARED,
     _protocol_getMethodTypeEncoding(it->protocol, it->selector, YES, YES))
CASE("protocol_copyMethodDescriptionList", "", DECLARED,
     freed(protocol_copyMethodDescriptionList(it->protocol, YES, YES, COUNT)))
CASE("protocol_getProperty", "hit", DECLARED,
     protocol_getProperty(it->protocol, it->member, YES, YES))
CASE("protocol_getProperty", "miss", DECLARED,
     !protocol_getProperty(it->protocol, it->new_name, YES, YES))
CASE("protocol_copyPropertyList", "", DECLARED,
     freed(protocol_copyPropertyList(it->protocol, COUNT)))
CASE("protocol_copyPropertyList2", "", DECLARED,
     freed(protocol_copyPropertyList2(it->protocol, COUNT, YES, YES)))

#define NEW_PROTOCOL() (it->protocol = objc_allocateProtocol(it->new_name))
#define REGISTER() DO(objc_registerProtocol(it->protocol))

STAGED("objc_allocateProtocol+objc_registerProtocol", "", PROTOCOLS | ONCE, true,
       NEW_PROTOCOL() && REGISTER(), objc_getProtocol(it->new_name) == it->protocol)
STAGED("protocol_addMethodDescription", "", PROTOCOLS | ONCE, NEW_PROTOCOL() && UNTYPED_SELECTOR,
       DO(protocol_addMethodDescription(it->protocol, it->new_selector, GETTER_TYPES, YES, YES)),
       REGISTER() && protocol_getMethodDescription(it->protocol, it->new_selector, YES, YES).name)
STAGED("protocol_addProperty", "", PROTOCOLS | ONCE, NEW_PROTOCOL(),
       DO(protocol_addProperty(it->protocol, it->name, attributes, attribute_count, YES, YES)),
       REGISTER() && protocol_getProperty(it->protocol, it->name, YES, YES))
STAGED("protocol_addProtocol", "", PROTOCOLS | ONCE, NEW_PROTOCOL(),
       DO(protocol_addProtocol(it->protocol, @protocol(Unadopted))),
       REGISTER() && protocol_conformsToProtocol(it->protocol, @protocol(Unadopted)))
