// One side of a hand-off. party.m is built in each way that a user's file may be.
#pragma once

#include <objc/runtime.h>
#include <stdbool.h>

typedef struct Party Party;
struct Party {
  const char* name;
  bool has_arc;
  // As a callee: a new instance, what the holder's slot has, and another party's result.
  id (*make)(Class cls);
  id (*get)(void* slot);
  id (*relay)(const Party* callee, Class cls);
  // As a caller: each shows the callee's result to `use`, and then lets go of it.
  void (*call_make)(const Party* callee, Class cls, void (*use)(void*));
  void (*call_get)(const Party* callee, void* slot, void (*use)(void*));
};

// Each adds itself as it loads.
void add_party(const Party* party);
