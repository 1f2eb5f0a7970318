# `cpack` makes a tarball and, on Linux, a .deb. The .deb installs under /opt/baton, because GCC's
# runtime also has the names libobjc.so and objc/runtime.h.
set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_NAME baton)
set(CPACK_PACKAGE_VENDOR "The Baton authors")
set(CPACK_PACKAGE_FILE_NAME baton-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_DESCRIPTION "A replacement for GNUstep's libobjc2, with its headers.")
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/package/PerGenerator.cmake)

if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT CMAKE_CROSSCOMPILING)
  list(APPEND CPACK_GENERATOR DEB)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_MAINTAINER ${CPACK_PACKAGE_VENDOR})
  set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libc6 (>= 2.34), libgcc-s1, libstdc++6")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "clang-19, libunwind8")
  set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
  set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_LIST_DIR}/package/postinst
                                         ${CMAKE_CURRENT_LIST_DIR}/package/postrm)
endif()
include(CPack)
