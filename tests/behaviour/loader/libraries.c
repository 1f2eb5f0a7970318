#include "libraries.h"

#include <stdio.h>
#include <stdlib.h>

static void* require(void* found, const char* name) {
  if (found) return found;
  fprintf(stderr, "check failed: cannot find or load %s\n", name);
  exit(1);
}

#ifdef _WIN32
#include <windows.h>

void* open_library(const char* path) { return require(LoadLibraryA(path), path); }

void* library_symbol(void* library, const char* name) {
  return require((void*)GetProcAddress(library, name), name);
}

bool close_library(void* library) { return FreeLibrary(library) != 0; }

#else
#include <dlfcn.h>

void* open_library(const char* path) {
  void* library = dlopen(path, RTLD_NOW);
  return require(library, dlerror());
}

void* library_symbol(void* library, const char* name) {
  return require(dlsym(library, name), name);
}

bool close_library(void* library) { return dlclose(library) == 0; }
#endif
