// Builds MSVC's ThrowInfo for a class: one catchable type for each ancestor, and one for `id`.
#include "exceptions/msvc_throw_info.h"

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>

#include "exceptions/handlers.h"
#include "support/containers.h"
#include "support/report.h"

namespace baton {
namespace {

// An offset from the base on 64-bit targets, and an address on 32-bit ones.
using Reference = std::uint32_t;
constexpr bool relative = sizeof(void*) == 8;

struct ThrowInfo {
  std::uint32_t attributes;
  Reference destructor;
  Reference forward_compatibility;
  Reference catchable_types;  // A count, then that many references.
};

struct CatchableType {
  std::uint32_t properties = 1;  // A simple type, copied bit by bit.
  Reference descriptor = 0;
  std::int32_t member_offset = 0;
  std::int32_t virtual_base_table_offset = -1;
  std::int32_t virtual_base_index = 0;
  std::uint32_t size = sizeof(id);
  Reference copy_constructor = 0;
};

// A std::type_info. Its mangled name follows it, and is all that the frame handler compares.
struct TypeDescriptor {
  const void* virtual_table;
  void* demangled_name;
};

// The start of one block that holds all the tables for a class.
struct Tables {
  Tables* next;
  std::size_t type_count;
  const char** class_names;  // The classes' own strings die with them, so these are copies.
  ThrowInfo throw_info;
};

// Only ever grows. Programs throw few classes, so a list will do.
constinit std::atomic<Tables*> all_tables = nullptr;

constexpr const char* pointer_prefix = relative ? ".PEAU" : ".PAU";
constexpr const char* name_suffix = "@@";

using Names = Vector<const char*>;

// The types that the object can be caught as. The clauses are not known here, so a matcher is asked
// about every class.
Names catchable_names(id object) {
  Names names;
  if (const objc_exception_matcher matcher = users_matcher()) {
    for (void* position = nullptr; Class cls = objc_next_class(&position);) {
      if (matcher(cls, object)) names.push_back(class_getName(cls));
    }
  } else {
    for (Class cls = object_getClass(object); cls; cls = class_getSuperclass(cls)) {
      if (!class_isMetaClass(cls)) names.push_back(class_getName(cls));
    }
  }
  names.push_back("objc_object");
  return names;
}

// Goes by names, because a class may be disposed of or given another superclass.
bool describes(const Tables& tables, const Names& names) {
  return std::ranges::equal(std::span(tables.class_names, tables.type_count), names, is_same_text);
}

// Hands out the zeroed pieces of one allocation.
class Block {
 public:
  explicit Block(std::size_t size) : start_(static_cast<char*>(std::calloc(1, size))) {
    if (!start_) fatal("no memory to throw an exception");
  }

  template <typename T>
  T* take(std::size_t count = 1) {
    const std::size_t offset = (used_ + alignof(T) - 1) / alignof(T) * alignof(T);
    used_ = offset + count * sizeof(T);
    return reinterpret_cast<T*>(start_ + offset);
  }

  // Successive calls make one string; take<char>() ends it.
  char* append(const char* text) {
    const std::size_t length = std::strlen(text);
    return static_cast<char*>(std::memcpy(take<char>(length), text, length));
  }

  Reference reference(const void* piece) const {
    const auto base = relative ? reinterpret_cast<std::uintptr_t>(start_) : 0;
    return static_cast<Reference>(reinterpret_cast<std::uintptr_t>(piece) - base);
  }

 private:
  char* start_;
  std::size_t used_ = 0;
};

Tables* make_tables(const Names& names) {
  constexpr std::size_t affixes_and_padding = 32;
  const std::size_t count = names.size();
  std::size_t size = sizeof(Tables) + sizeof(Reference);
  for (const char* name : names) {
    size += sizeof(char*) + sizeof(Reference) + sizeof(CatchableType) + sizeof(TypeDescriptor) +
            2 * std::strlen(name) + affixes_and_padding;
  }

  Block block(size);
  auto* tables = block.take<Tables>();
  tables->class_names = block.take<const char*>(count);
  auto* list = block.take<Reference>(1 + count);
  tables->throw_info.catchable_types = block.reference(list);
  for (const char* name : names) {
    tables->class_names[tables->type_count++] = block.append(name);
    block.take<char>();
    auto* type = block.take<CatchableType>();
    *type = {.descriptor = block.reference(block.take<TypeDescriptor>())};
    block.append(pointer_prefix);
    block.append(name);
    block.append(name_suffix);
    block.take<char>();
    list[++list[0]] = block.reference(type);
  }
  return tables;
}

}  // namespace

ThrowTables throw_tables_for(id object) {
  const Names names = catchable_names(object);
  Tables* tables = all_tables.load();
  while (tables && !describes(*tables, names)) tables = tables->next;
  if (!tables) {
    // Two threads may both add tables for one class, which wastes a little and harms nothing.
    tables = make_tables(names);
    while (!all_tables.compare_exchange_weak(tables->next, tables)) {
    }
  }
  return {&tables->throw_info, tables};
}

bool is_object_throw_info(const void* throw_info) {
  for (const Tables* tables = all_tables.load(); tables; tables = tables->next) {
    if (&tables->throw_info == throw_info) return true;
  }
  return false;
}

}  // namespace baton
