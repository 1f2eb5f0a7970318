#include "loader/static_strings.h"

#include <algorithm>
#include <cstring>
#include <span>

#include "abi/legacy.h"
#include "classes/class_state.h"
#include "classes/class_table.h"
#include "classes/literals.h"
#include "support/atomic_word.h"
#include "support/locks.h"
#include "support/report.h"

namespace baton {
namespace {

// One for each class name. Never freed, since another thread may be looking at the stand-in.
struct StringClass {
  objc_class stand_in;
  Vector<id*> waiting;
  bool refused;
};
constinit Lazy<NameMap<StringClass*>> string_classes;

void set_class(id* strings, Class cls) {
  // Release, paired with the dependent loads of a thread that already holds one of the strings.
  for (; *strings; ++strings) atomic_word::store_release((*strings)->isa, cls);
}

Class find_string_class(const char* name) {
  Class cls = find_class(name);
  // Unless told otherwise, compilers ask for the class of GCC's runtime, and mean Foundation's.
  return !cls && std::strcmp(name, "NXConstantString") == 0 ? find_class("NSConstantString") : cls;
}

}  // namespace

void add_static_strings(const char* class_name, id* strings) {
  BATON_ASSERT_HELD(locks.classes);
  StringClass*& entry = (*string_classes)[class_name];
  if (!entry) {
    entry = create<StringClass>();
    entry->stand_in.isa = &entry->stand_in;
    entry->stand_in.name = class_name;
    install_empty_cache(&entry->stand_in);
    make_immortal(&entry->stand_in);
  }
  id* end = strings;
  while (*end) ++end;
  if (end != strings) {
    const auto [lowest, highest] = std::ranges::minmax(std::span(strings, end));
    add_literal_range(lowest, highest + 1);
  }
  set_class(strings, &entry->stand_in);
  entry->waiting.push_back(strings);
}

void link_static_strings() {
  for (const auto& [name, entry] : *string_classes) {
    if (entry->waiting.empty() || entry->refused) continue;
    Class cls = find_string_class(entry->stand_in.name);
    if (!cls) continue;
    if (cls->state->data_end > sizeof(legacy::String)) {
      warn("class %s is too big for the string literals of the older ABIs, which stay unusable",
           cls->name);
      entry->refused = true;
      continue;
    }
    note_literals_of(cls);
    for (id* strings : entry->waiting) set_class(strings, cls);
    entry->waiting.clear();
  }
}

}  // namespace baton
