#include "platform/linux/prelinking.h"

#include <algorithm>
#include <cstring>

namespace baton::os {
namespace {

// Empty unless all of it lies in the file.
template <typename Item>
std::span<Item> part_of(std::span<char> file, std::size_t offset, std::size_t size) {
  if (offset > file.size() || size > file.size() - offset || offset % alignof(Item) != 0) return {};
  return {reinterpret_cast<Item*>(file.data() + offset), size / sizeof(Item)};
}

class Library {
 public:
  explicit Library(std::span<char> file) : file_(file), segments_(segments_of(file)) {
    for (const ElfW(Phdr) & segment : segments_) {
      if (segment.p_type == PT_DYNAMIC)
        entries_ = part_of<ElfW(Dyn)>(file, segment.p_offset, segment.p_filesz);
    }
  }

  bool can_move() const {
    constexpr ElfW(Sxword) packed_relocations = 36;  // DT_RELR, which older headers lack.
    constexpr ElfW(Sxword) obstacles[] = {DT_INIT, DT_INIT_ARRAY, DT_TEXTREL, packed_relocations};
    return value_of(DT_RELA) &&
           std::ranges::none_of(obstacles, [this](auto tag) { return value_of(tag) != 0; });
  }

  // Each step finds its tables by addresses that only a later one changes.
  void move_by(std::uintptr_t distance) {
    move_relocations(DT_RELA, DT_RELASZ, distance);
    move_relocations(DT_JMPREL, DT_PLTRELSZ, distance);
    for (ElfW(Dyn) & entry : entries_) {
      if (is_address(entry.d_tag)) entry.d_un.d_ptr += distance;
    }
    for (ElfW(Phdr) & segment : segments_) {
      segment.p_vaddr += distance;
      segment.p_flags &= ~ElfW(Word){PF_X};
    }
  }

 private:
  static bool is_address(ElfW(Sxword) tag) {
    constexpr ElfW(Sxword) tags[] = {DT_PLTGOT, DT_HASH,   DT_GNU_HASH, DT_STRTAB,  DT_SYMTAB,
                                     DT_RELA,   DT_JMPREL, DT_VERSYM,   DT_VERNEED, DT_VERDEF};
    return std::ranges::count(tags, tag) != 0;
  }

  std::uintptr_t value_of(ElfW(Sxword) tag) const {
    const auto entry = std::ranges::find(entries_, tag, &ElfW(Dyn)::d_tag);
    return entry == entries_.end() ? 0 : entry->d_un.d_val;
  }

  template <typename Item>
  std::span<Item> table_at(std::uintptr_t address, std::size_t size) const {
    for (const ElfW(Phdr) & segment : segments_) {
      if (segment.p_type == PT_LOAD && address - segment.p_vaddr < segment.p_filesz)
        return part_of<Item>(file_, address - segment.p_vaddr + segment.p_offset, size);
    }
    return {};
  }

  // The library refers to its own symbols only by relative ones, as they are all hidden or unused.
  void move_relocations(ElfW(Sxword) start, ElfW(Sxword) size, std::uintptr_t distance) {
    for (ElfW(Rela) & relocation : table_at<ElfW(Rela)>(value_of(start), value_of(size))) {
      relocation.r_offset += distance;
      if (ELF64_R_TYPE(relocation.r_info) == R_X86_64_RELATIVE)
        relocation.r_addend += static_cast<ElfW(Sxword)>(distance);
    }
  }

  std::span<char> file_;
  Segments segments_;
  std::span<ElfW(Dyn)> entries_;
};

}  // namespace

Segments segments_of(std::span<char> file) {
  const auto header = part_of<ElfW(Ehdr)>(file, 0, sizeof(ElfW(Ehdr)));
  if (header.empty() || std::memcmp(header[0].e_ident, ELFMAG, SELFMAG) != 0 ||
      header[0].e_machine != EM_X86_64)
    return {};
  const Segments segments =
      part_of<ElfW(Phdr)>(file, header[0].e_phoff, header[0].e_phnum * sizeof(ElfW(Phdr)));
  const bool is_whole = std::ranges::all_of(segments, [&](const ElfW(Phdr) & segment) {
    return part_of<char>(file, segment.p_offset, segment.p_filesz).size() == segment.p_filesz;
  });
  return is_whole ? segments : Segments();
}

bool prelink(std::span<char> file, std::uintptr_t base) {
  Library library(file);
  if (!library.can_move()) return false;
  library.move_by(base);
  auto& header = *reinterpret_cast<ElfW(Ehdr)*>(file.data());
  header.e_shoff = header.e_shnum = header.e_shstrndx = 0;
  return true;
}

}  // namespace baton::os
