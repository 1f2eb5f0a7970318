// Opening libraries at run time, on every target.
#pragma once

#include <stdbool.h>

#ifdef _WIN32
#define EXPORTED __declspec(dllexport)
#define IMPORTED __declspec(dllimport)
#else
#define EXPORTED
#define IMPORTED
#endif

// The first two end the process if they fail.
void* open_library(const char* path);
void* library_symbol(void* library, const char* name);
bool close_library(void* library);
