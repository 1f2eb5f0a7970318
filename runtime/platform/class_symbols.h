// How clang names symbols in each object format.
#pragma once

#ifdef _WIN32
#define BATON_CLASS_SYMBOL_PREFIX "$_OBJC_CLASS_"
#else
#define BATON_CLASS_SYMBOL_PREFIX "._OBJC_CLASS_"
#endif

// The linker's name for what clang calls `name`.
#define BATON_QUOTE_(text) #text
#define BATON_QUOTE(text) BATON_QUOTE_(text)
#define BATON_SYMBOL(name) BATON_QUOTE(__USER_LABEL_PREFIX__) name
