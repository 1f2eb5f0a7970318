// How clang names a class's symbol in each object format.
#pragma once

#ifdef _WIN32
#define BATON_CLASS_SYMBOL_PREFIX "$_OBJC_CLASS_"
#else
#define BATON_CLASS_SYMBOL_PREFIX "._OBJC_CLASS_"
#endif
