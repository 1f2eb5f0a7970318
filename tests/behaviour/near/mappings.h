// Checks that starting the runtime has left the address space as the loader made it.
#pragma once

#include <link.h>
#include <stdio.h>
#include <sys/auxv.h>

#include "check.h"

static inline void check_mappings(void) {
  const Elf64_Phdr* segments = (const Elf64_Phdr*)getauxval(AT_PHDR);
  CHECK_EQ(segments[0].p_type, PT_PHDR);
  const Elf64_Phdr* relro = segments;
  while (relro->p_type != PT_GNU_RELRO) CHECK(++relro < segments + getauxval(AT_PHNUM));
  const uintptr_t page = getauxval(AT_PAGESZ);
  const uintptr_t relro_start = (uintptr_t)segments - segments[0].p_vaddr + relro->p_vaddr;
  const uintptr_t relro_end = (relro_start + relro->p_memsz) & -page;

  FILE* maps = fopen("/proc/self/maps", "r");
  CHECK(maps);
  uintptr_t start, end, reserved = 0;
  char rights[5];
  bool has_relro = false;
  while (fscanf(maps, "%lx-%lx %4s%*[^\n]", &start, &end, rights) == 3) {
    CHECK(rights[1] != 'w' || rights[2] != 'x');
    if (rights[0] == '-' && rights[2] == '-') reserved += end - start;
    if (start >= relro_end || end <= relro_start) continue;
    CHECK_STR(rights, "r--p");
    has_relro = true;
  }
  fclose(maps);
  CHECK(has_relro);
  CHECK(reserved < (uintptr_t)4 << 20);
}
