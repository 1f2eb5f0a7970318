// The slots through which an x86-64 ELF program reaches the functions that it imports.
#include <dlfcn.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <span>
#include <string_view>

#include "platform/near_library.h"
#include "platform/port.h"
#include "platform/posix/unobtrusive.h"

namespace baton::os {
namespace {

class Program {
 public:
  Program() {
    // The first image is the program.
    dl_iterate_phdr(
        [](dl_phdr_info* image, std::size_t, void* self) {
          static_cast<Program*>(self)->base_ = image->dlpi_addr;
          static_cast<Program*>(self)->segments_ = {image->dlpi_phdr, image->dlpi_phnum};
          return 1;
        },
        this);
  }

  // 0 if there is no such entry.
  std::uintptr_t dynamic_value(ElfW(Sxword) tag) const {
    const auto* entry = reinterpret_cast<const ElfW(Dyn)*>(range_of(PT_DYNAMIC).data());
    while (entry && entry->d_tag != DT_NULL && entry->d_tag != tag) ++entry;
    return entry && entry->d_tag == tag ? entry->d_un.d_val : 0;
  }

  // Visits the name and the slot of each import, and whether that slot may still be unbound.
  template <typename Visit>
  void for_each_import(Visit visit) const {
    const auto* symbols = table<ElfW(Sym)>(DT_SYMTAB);
    const auto* names = table<char>(DT_STRTAB);
    for (const auto& [start, size] : {std::pair{DT_RELA, DT_RELASZ}, {DT_JMPREL, DT_PLTRELSZ}}) {
      std::span relocations(table<ElfW(Rela)>(start), dynamic_value(size) / sizeof(ElfW(Rela)));
      // Those that name no symbol come first, and are nearly all.
      if (start == DT_RELA) relocations = relocations.subspan(dynamic_value(DT_RELACOUNT));
      for (const ElfW(Rela) & relocation : relocations) {
        const auto type = ELF64_R_TYPE(relocation.r_info);
        const ElfW(Sym)& symbol = symbols[ELF64_R_SYM(relocation.r_info)];
        if ((type == R_X86_64_JUMP_SLOT || type == R_X86_64_GLOB_DAT || type == R_X86_64_64) &&
            symbol.st_shndx == SHN_UNDEF && has_segment(base_ + relocation.r_offset, PF_W)) {
          visit(names + symbol.st_name,
                *reinterpret_cast<const void**>(base_ + relocation.r_offset),
                type == R_X86_64_JUMP_SLOT);
        }
      }
    }
  }

  bool has_segment(std::uintptr_t address, ElfW(Word) flag) const {
    return std::ranges::any_of(segments_, [&](const ElfW(Phdr) & segment) {
      return segment.p_type == PT_LOAD && (segment.p_flags & flag) &&
             address - base_ - segment.p_vaddr < segment.p_memsz;
    });
  }

  // The pages that the loader has made read-only since it filled them in.
  std::span<char> protected_pages() const {
    const std::span<char> range = range_of(PT_GNU_RELRO);
    const auto page_of = [](char* address) {
      return address -
             reinterpret_cast<std::uintptr_t>(address) % static_cast<std::uintptr_t>(getpagesize());
    };
    return {page_of(range.data()), page_of(range.data() + range.size())};
  }

 private:
  std::span<char> range_of(ElfW(Word) type) const {
    const auto segment = std::ranges::find(segments_, type, &ElfW(Phdr)::p_type);
    if (segment == segments_.end()) return {};
    return {reinterpret_cast<char*>(base_ + segment->p_vaddr), segment->p_memsz};
  }

  // The loader adds the base to these entries, unless they are read-only.
  template <typename Item>
  const Item* table(ElfW(Sxword) tag) const {
    const std::uintptr_t value = dynamic_value(tag);
    return reinterpret_cast<const Item*>(value && value < base_ ? base_ + value : value);
  }

  std::uintptr_t base_ = 0;
  std::span<const ElfW(Phdr)> segments_;
};

// Such tools are told of a call as its slot is bound, or for as long as it is not.
bool is_audited(const Program& program) {
  return std::getenv("LD_AUDIT") || std::getenv("LD_PROFILE") || program.dynamic_value(DT_AUDIT) ||
         program.dynamic_value(DT_DEPAUDIT);
}

}  // namespace

bool program_imports(const char* prefix) {
  bool found = false;
  Program().for_each_import(
      [&](std::string_view name, const void*, bool) { found = found || name.starts_with(prefix); });
  return found;
}

void redirect_program_imports(const std::function<Redirection(const char* name)>& choose) {
  const Unobtrusive unobtrusive;
  const Program program;
  const std::span<char> pages = program.protected_pages();
  if (is_audited(program) || mprotect(pages.data(), pages.size(), PROT_READ | PROT_WRITE) != 0)
    return;
  program.for_each_import([&](const char* name, const void*& slot, bool may_be_unbound) {
    const Redirection redirection = choose(name);
    if (!redirection.to) return;
    const bool is_unbound =
        may_be_unbound && program.has_segment(reinterpret_cast<std::uintptr_t>(slot), PF_X);
    if ((is_unbound ? dlsym(RTLD_DEFAULT, name) : slot) == redirection.from) slot = redirection.to;
  });
  mprotect(pages.data(), pages.size(), PROT_READ);
}

}  // namespace baton::os
