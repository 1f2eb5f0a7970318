// The release that the headers, the library and the build state.
#include <objc/runtime.h>
#include <stdio.h>

#include "check.h"

#if BATON_VERSION < BATON_MAKE_VERSION(1, 1, 0) || \
    BATON_MAKE_VERSION(1, 10, 0) <= BATON_MAKE_VERSION(1, 9, 99)
#error "the preprocessor must be able to compare versions"
#endif

TEST(the_library_has_the_version_of_its_headers_and_packages) {
  const int version = objc_getBatonVersion_np();
  CHECK_EQ(version, BATON_VERSION);
  char text[32];
  snprintf(text, sizeof text, "%d.%d.%d", version / 10000, version / 100 % 100, version % 100);
  CHECK_STR(text, PACKAGE_VERSION);
}
