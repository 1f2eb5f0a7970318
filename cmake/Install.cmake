# Installs the libraries and headers, with libobjc2's names for the CMake and pkg-config packages.
include(CMakePackageConfigHelpers)

# The version of libobjc2 whose interface this is, which is what its users ask for.
set(interface_version 2.2.0)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/libobjc)

install(TARGETS objc objc_static baton_objc baton_arc baton_fast EXPORT libobjcTargets
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
if(TARGET objc_near)
  install(TARGETS objc_near DESTINATION ${CMAKE_INSTALL_LIBDIR}/baton)
endif()
install(DIRECTORY include/ TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)

install(EXPORT libobjcTargets DESTINATION ${package_dir})
write_basic_package_version_file(libobjcConfigVersion.cmake VERSION ${interface_version}
                                 COMPATIBILITY AnyNewerVersion)
install(FILES cmake/package/libobjcConfig.cmake cmake/package/libobjcRunPath.cmake
              cmake/package/libobjcPlugin.cmake
              ${PROJECT_BINARY_DIR}/libobjcConfigVersion.cmake
        DESTINATION ${package_dir})

# Relative to the file itself, so that the prefix can be chosen at install time, or moved.
file(RELATIVE_PATH pc_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
string(REGEX REPLACE "/$" "" pc_to_prefix ${pc_to_prefix})
file(RELATIVE_PATH pc_libdir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})
file(RELATIVE_PATH pc_includedir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(TRANSFORM BATON_STATIC_DEPENDENCIES PREPEND -l OUTPUT_VARIABLE pc_private)
list(JOIN pc_private " " pc_private)
if(BATON_CPU STREQUAL portable)
  set(pc_definitions " -DOBJC_NO_MESSENGERS")
endif()
configure_file(cmake/package/libobjc.pc.in libobjc.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/libobjc.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
