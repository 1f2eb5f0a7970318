// Reads an ELF image's unwind tables, which stripping leaves in place.
#include "platform/personalities.h"

#include <dlfcn.h>
#include <pthread.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <string_view>

#include "platform/port.h"
#include "platform/posix/loaded_image.h"

namespace baton::os {
namespace {

using Visit = std::function<bool(const void*)>;

template <typename Value>
Value value_at(const char* place) {
  Value value;
  std::memcpy(&value, place, sizeof value);
  return value;
}

std::span<const char> segment_of(const dl_phdr_info& image, ElfW(Word) type) {
  for (const auto& segment : std::span(image.dlpi_phdr, image.dlpi_phnum)) {
    if (segment.p_type == type)
      return {reinterpret_cast<const char*>(image.dlpi_addr + segment.p_vaddr), segment.p_memsz};
  }
  return {};
}

// In the forms of DWARF that compilers use. Null for any other.
const char* decode_pointer(std::uint8_t encoding, const char* place) {
  constexpr unsigned word = 0, unsigned_four = 3, unsigned_eight = 4, signed_four = 11,
                     signed_eight = 12;
  constexpr unsigned relative = 0x10, indirect = 0x80;
  const unsigned format = encoding & ~(relative | indirect);
  std::uintptr_t value = encoding & relative ? reinterpret_cast<std::uintptr_t>(place) : 0;
  if (format == word ||
      ((format == unsigned_eight || format == signed_eight) && sizeof value == 8)) {
    value += value_at<std::uintptr_t>(place);
  } else if (format == unsigned_four || format == signed_four) {
    value += static_cast<std::uintptr_t>(value_at<std::int32_t>(place));
  } else {
    return nullptr;
  }
  const auto* pointer = reinterpret_cast<const char*>(value);
  return encoding & indirect ? value_at<const char*>(pointer) : pointer;
}

// `fields` start with the version of a common information entry.
const char* personality_of_entry(const char* fields) {
  const std::string_view augmentation = fields + 1;
  if (!augmentation.starts_with("zP")) return nullptr;
  const char* next = augmentation.data() + augmentation.size() + 1;
  // Two alignments, the return address's column, and the augmentation's length.
  for (int skipped = 0; skipped < 4; ++skipped) {
    const bool is_one_byte = skipped == 2 && *fields == 1;
    while ((*next++ & 0x80) && !is_one_byte) {
    }
  }
  return decode_pointer(static_cast<std::uint8_t>(*next), next + 1);
}

// The index lists each function's entry, which leads to a common one.
void search_dwarf_tables(std::span<const char> index, const Visit& visit) {
  constexpr std::string_view usual_header = "\x01\x1b\x03\x3b";
  constexpr std::size_t first_row = 12, row_size = 8;
  if (!std::string_view(index.data(), index.size()).starts_with(usual_header)) return;
  const char* last = nullptr;
  for (std::size_t row = 0; row < value_at<std::uint32_t>(&index[8]); ++row) {
    const char* link =
        index.data() + value_at<std::int32_t>(&index[first_row + row * row_size + 4]) + 4;
    const char* common = link - value_at<std::uint32_t>(link);
    if (common != last && visit(personality_of_entry(common + 8))) return;
    last = common;
  }
}

// A 31-bit distance. Null for what stands in its place where there is no routine of a language.
const char* follow_arm_link(const char* place) {
  constexpr std::uint32_t cannot_unwind = 1;
  const auto link = value_at<std::uint32_t>(place);
  if (link >> 31 || link == cannot_unwind) return nullptr;
  return place + (static_cast<std::int32_t>(link << 1) >> 1);
}

void search_arm_tables(std::span<const char> index, const Visit& visit) {
  for (std::size_t row = 0; row < index.size(); row += 8) {
    const char* entry = follow_arm_link(&index[row + 4]);
    if (entry && visit(follow_arm_link(entry))) return;
  }
}

constinit void* (*reach_variable)(std::size_t*) = nullptr;

// A static program could not link with this name. Nor can a throw ask for it: dlsym() waits for any
// library's constructor, which may be waiting for the thrower.
[[gnu::constructor(101)]] void find_way_to_variables() {
  reach_variable =
      reinterpret_cast<decltype(reach_variable)>(dlsym(RTLD_DEFAULT, "__tls_get_addr"));
  // The program is not to find the runtime's failure there.
  if (!reach_variable) static_cast<void>(dlerror());
}

}  // namespace

std::span<char> thread_local_block(const void* address) {
  dl_phdr_info image = describe_image(address);
  // The loader does not know of a block that this thread has not yet reached by way of it.
  if (image.dlpi_tls_modid && !image.dlpi_tls_data) {
    std::size_t variable[] = {image.dlpi_tls_modid, 0};
    if (reach_variable) reach_variable(variable);
    image = describe_image(address);
  }
  if (!image.dlpi_tls_data) return {};
  return {static_cast<char*>(image.dlpi_tls_data), segment_of(image, PT_TLS).size()};
}

void* find_specific_value_that_holds(const void* first_word) {
  MemoryView memory;
  for (long key = 0; memory.is_usable() && key < sysconf(_SC_THREAD_KEYS_MAX); ++key) {
    void* value = pthread_getspecific(static_cast<pthread_key_t>(key));
    const auto words = memory.words_from(reinterpret_cast<std::uintptr_t>(value));
    if (!words.empty() && words.front() == reinterpret_cast<std::uintptr_t>(first_word))
      return value;
  }
  return nullptr;
}

void search_own_personalities(const void* address, const Visit& visit) {
  const dl_phdr_info image = describe_image(address);
  if (segment_of(image, PT_TLS).empty()) return;
  const void* seen[8] = {};
  std::size_t seen_count = 0;
  const Visit visit_once = [&](const void* routine) {
    if (!holds(image, reinterpret_cast<std::uintptr_t>(routine)) ||
        std::ranges::count(seen, routine) != 0)
      return false;
    seen[seen_count++ % std::size(seen)] = routine;
    return visit(routine);
  };
#ifdef __arm__
  constexpr bool has_arm_tables = true;
#else
  constexpr bool has_arm_tables = false;
#endif
  constexpr ElfW(Word) arm_index = PT_LOPROC + 1;
  if (has_arm_tables) search_arm_tables(segment_of(image, arm_index), visit_once);
  search_dwarf_tables(segment_of(image, PT_GNU_EH_FRAME), visit_once);
}

}  // namespace baton::os
