// Builds the subjects, taking care not to ask the questions whose first asking a case will time.
#include "shapes.h"

#include "../loop.h"
#include "specimens.h"

const objc_property_attribute_t attributes[] = {{"T", "@"}, {"&", ""}, {"N", ""}};

id return_self(id self, SEL selector) {
  (void)selector;
  return self;
}

typedef struct Name {
  char text[24];
} Name;

static Name numbered(const char* prefix, size_t number) {
  Name name;
  snprintf(name.text, sizeof name.text, "%s%02zu", prefix, number);
  return name;
}

// Some runtimes keep the pointer to a name that they are given.
static const char* member_name(size_t number) {
  static Name names[256];
  require(number < sizeof names / sizeof *names, "a class has few enough members");
  if (!names[number].text[0]) names[number] = numbered("m", number);
  return names[number].text;
}

static SEL member_selector(size_t number) {
  return sel_registerTypedName_np(member_name(number), GETTER_TYPES);
}

// The subjects ask for members from all over the list, so the figure is that of an average one.
static void choose_member(Subject* it, size_t index, size_t member_count) {
  const size_t number = index * 37 % member_count;
  snprintf(it->member, sizeof it->member, "%s", member_name(number));
  it->selector = member_selector(number);
}

static void build_object(Subject* it, size_t index) {
  (void)index;
  it->cls = [Specimen class];
  it->selector = @selector(itself);
}

static void build_associations(Subject* it, size_t index) {
  build_object(it, index);
  it->object = [Specimen new];
  for (size_t i = 0; i < it->size; ++i) {
    objc_setAssociatedObject(it->object, member_name(i), it->value,
                             OBJC_ASSOCIATION_RETAIN_NONATOMIC);
  }
  it->key = member_name(index % it->size);
}

static void build_weak_references(Subject* it, size_t index) {
  build_object(it, index);
  it->object = [Specimen new];
  id* references = it->memory = calloc(it->size, sizeof(id));
  for (size_t i = 0; i < it->size; ++i) objc_initWeak(&references[i], it->object);
}

// A structure of ints, which is also the only argument of a method.
static void build_fields(Subject* it, size_t index) {
  char fields[64] = "";
  memset(fields, 'i', it->size);
  char *structure, *method;
  require(asprintf(&structure, "{S=%s}", fields) > 0, "there is memory");
  require(asprintf(&method, "@%zu@0:8%s16", 16 + 4 * it->size, structure) > 0, "there is memory");
  it->encoding = structure;
  it->cls = objc_allocateClassPair([Specimen class], it -> name, 0);
  it->selector = sel_registerName(numbered("take", index).text);
  class_addMethod(it->cls, it->selector, SELF_IMP, method);
  objc_registerClassPair(it->cls);
}

static void build_selector(Subject* it, size_t index) {
  snprintf(it->member, sizeof it->member, "setField%zu:", index);
  it->selector = sel_registerTypedName_np(it->member, GETTER_TYPES);
}

static Protocol* make_protocol(const char* name, size_t member_count, size_t parent_count);

static Protocol* shared_protocol(size_t number) {
  static Protocol* made[32];
  if (!made[number]) made[number] = make_protocol(strdup(numbered("Shared", number).text), 0, 0);
  return made[number];
}

static Protocol* make_protocol(const char* name, size_t member_count, size_t parent_count) {
  Protocol* protocol = objc_allocateProtocol(name);
  for (size_t i = 0; i < member_count; ++i) {
    protocol_addMethodDescription(protocol, member_selector(i), GETTER_TYPES, YES, YES);
    protocol_addProperty(protocol, member_name(i), attributes, attribute_count, YES, YES);
  }
  for (size_t i = 0; i < parent_count; ++i) protocol_addProtocol(protocol, shared_protocol(i));
  objc_registerProtocol(protocol);
  return protocol;
}

typedef struct Members {
  size_t methods, ivars, properties, protocols;
} Members;

static Class make_class(Class superclass, const char* name, Members members) {
  Class cls = objc_allocateClassPair(superclass, name, 0);
  require(cls != Nil, "a class can be made");
  for (size_t i = 0; i < members.ivars; ++i) class_addIvar(cls, member_name(i), sizeof(id), 3, "@");
  for (size_t i = 0; i < members.methods; ++i) {
    class_addMethod(cls, member_selector(i), SELF_IMP, GETTER_TYPES);
  }
  for (size_t i = 0; i < members.properties; ++i) {
    class_addProperty(cls, member_name(i), attributes, attribute_count);
  }
  for (size_t i = 0; i < members.protocols; ++i) class_addProtocol(cls, shared_protocol(i));
  objc_registerClassPair(cls);
  return cls;
}

static void build_class_with(Subject* it, size_t index, size_t member_count, Members members) {
  it->cls = make_class([Specimen class], it -> name, members);
  choose_member(it, index, member_count);
}

static void build_class(Subject* it, size_t index) {
  build_class_with(it, index, 1, (Members){.methods = 1});
}

static void build_methods(Subject* it, size_t index) {
  build_class_with(it, index, it->size, (Members){.methods = it->size});
}

static void build_ivars(Subject* it, size_t index) {
  build_class_with(it, index, it->size, (Members){.ivars = it->size});
}

static void build_properties(Subject* it, size_t index) {
  build_class_with(it, index, it->size, (Members){.properties = it->size});
}

// Leaves of one chain of classes, which has all its members at the top.
static void build_depth(Subject* it, size_t index) {
  static Class chain;
  if (!chain) {
    chain = make_class([Specimen class], "Top", (Members){1, 1, 1, 1});
    for (size_t i = 2; i < it->size; ++i) {
      chain = make_class(chain, strdup(numbered("Link", i).text), (Members){0});
    }
  }
  it->cls = make_class(chain, it->name, (Members){0});
  it->inherited_protocol = shared_protocol(0);
  choose_member(it, index, 1);
}

static void build_subclasses(Subject* it, size_t index) {
  build_class(it, index);
  for (size_t i = 0; i < it->size; ++i) {
    Class subclass = make_class(it->cls, numbered("Sub", index * it->size + i).text, (Members){0});
    require(answers([subclass new], it -> selector), "a subclass inherits");
  }
}

static void build_protocol(Subject* it, size_t index) {
  (void)index;
  it->protocol = make_protocol(it->name, 0, 0);
}

static void build_adoptions(Subject* it, size_t index) {
  build_class_with(it, index, 1, (Members){.protocols = it->size});
  it->protocol = make_protocol(it->name, 0, it->size);
  it->inherited_protocol = shared_protocol(index % it->size);
}

static void build_requirements(Subject* it, size_t index) {
  it->protocol = make_protocol(it->name, it->size, 0);
  choose_member(it, index, it->size);
}

static void build_compiled(Subject* it, size_t index) {
  const Compiled compiled = compiled_specimen(it->size, index);
  snprintf(it->name, sizeof it->name, "%s", compiled.name);
  it->cls = compiled.cls;
  it->protocol = compiled.protocol;
  it->inherited_protocol = compiled.inherited_protocol;
  choose_member(it, index, it->size);
}

const Shape shapes[] = {
    {PLAIN, "plain", 0, false, build_object},
    {OBJECTS, "objects", 500, true, build_object},
    {ASSOCIATIONS, "associations", 4, false, build_associations},
    {WEAK_REFERENCES, "weak-references", 4, false, build_weak_references},
    {POOL_ENTRIES, "pool-entries", 100, false, build_object},
    {FRAMES, "frames", 1, false, build_object},
    {FIELDS, "fields", 4, false, build_fields},
    {SELECTORS, "selectors", 1000, true, build_selector},
    {CLASSES, "classes", usual_subject_count, true, build_class},
    {DEPTH, "depth", 4, false, build_depth},
    {SUBCLASSES, "subclasses", 1, false, build_subclasses},
    {METHODS, "methods", 20, false, build_methods},
    {IVARS, "ivars", 10, false, build_ivars},
    {PROPERTIES, "properties", 10, false, build_properties},
    {PROTOCOLS, "protocols", usual_subject_count, true, build_protocol},
    {ADOPTIONS, "adoptions", 3, false, build_adoptions},
    {REQUIREMENTS, "requirements", 10, false, build_requirements},
    {COMPILED, "compiled", 10, false, build_compiled},
};
const size_t shape_count = sizeof shapes / sizeof *shapes;

void build_subject(const Shape* shape, size_t size, unsigned flags, Subject* it, size_t index) {
  *it = (Subject){.size = size, .value = [Specimen new]};
  snprintf(it->name, sizeof it->name, "Made%zu", index);
  snprintf(it->new_name, sizeof it->new_name, "unheardOf%zu", index);
  shape->build(it, index);
  if (!it->object && !(flags & UNSENT)) it->object = [it->cls new];
}
