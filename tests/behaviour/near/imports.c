#include "imports.h"

#include <dlfcn.h>
#include <link.h>
#include <string.h>

#include "check.h"

static uintptr_t dynamic_value(Elf64_Sxword tag) {
  for (const Elf64_Dyn* entry = _DYNAMIC; entry->d_tag != DT_NULL; entry++) {
    if (entry->d_tag == tag) return entry->d_un.d_val;
  }
  return 0;
}

static const void* const* search(Elf64_Sxword table, Elf64_Sxword size, const char* name) {
  const struct link_map* program = NULL;
  CHECK_EQ(dlinfo(dlopen(NULL, RTLD_LAZY), RTLD_DI_LINKMAP, &program), 0);
  const Elf64_Sym* symbols = (const Elf64_Sym*)dynamic_value(DT_SYMTAB);
  const char* names = (const char*)dynamic_value(DT_STRTAB);
  const Elf64_Rela* relocations = (const Elf64_Rela*)dynamic_value(table);
  for (size_t i = 0; i < dynamic_value(size) / sizeof *relocations; i++) {
    if (strcmp(names + symbols[ELF64_R_SYM(relocations[i].r_info)].st_name, name) == 0)
      return (const void* const*)(program->l_addr + relocations[i].r_offset);
  }
  return NULL;
}

const void* const* slot_of(const char* name) {
  const void* const* slot = search(DT_JMPREL, DT_PLTRELSZ, name);
  if (!slot) slot = search(DT_RELA, DT_RELASZ, name);
  if (!slot) test_fail(__FILE__, __LINE__, name);
  return slot;
}

bool lies_in(const void* address, const char* file) {
  Dl_info image;
  return dladdr(address, &image) && strstr(image.dli_fname, file);
}
