// What happens when two classes have one name.
#ifndef BATON_OBJC_DEVELOPER_H
#define BATON_OBJC_DEVELOPER_H
#if defined(__clang__) && !defined(__OBJC_RUNTIME_INTERNAL__)
#pragma clang system_header
#endif

#include "objc-visibility.h"

OBJC_EXTERN_C_BEGIN

enum objc_developer_mode_np {
  objc_developer_mode_user,      ///< The default: the runtime warns, and the first class stays.
  objc_developer_mode_developer  ///< The newer class replaces the older, so code can be reloaded.
};

/// Sets the mode for classes that are loaded from now on.
OBJC_PUBLIC void objc_setDeveloperMode_np(enum objc_developer_mode_np mode);

OBJC_EXTERN_C_END

#endif
