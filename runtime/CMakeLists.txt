# The runtime is compiled once, into `baton_objects`, for both the shared and the static library.

set(arch_dir ${PROJECT_SOURCE_DIR}/arch/${BATON_CPU})

# What it takes to include the runtime's own headers; the unit tests use it too.
add_library(baton_internals INTERFACE)
target_include_directories(baton_internals INTERFACE . ${arch_dir} ${PROJECT_SOURCE_DIR}/include)
target_include_directories(baton_internals SYSTEM INTERFACE ${BATON_THIRD_PARTY_INCLUDE})
target_compile_definitions(baton_internals INTERFACE
  __OBJC_RUNTIME_INTERNAL__
  BATON_ATOMIC_COUNTS=$<BOOL:${BATON_ATOMIC_COUNTS}>
  $<$<STREQUAL:${BATON_TLS_MODEL},global-dynamic>:BATON_DYNAMIC_TLS>
  BATON_SNIFF_CALLERS=$<BOOL:${BATON_SNIFF_CALLERS}>)
target_link_libraries(baton_internals INTERFACE baton_warnings)

add_library(baton_objects OBJECT)
target_link_libraries(baton_objects PRIVATE baton_internals)
set_target_properties(baton_objects PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_options(baton_objects PRIVATE
  $<$<COMPILE_LANGUAGE:C,OBJC,CXX>:-fexceptions>
  $<$<COMPILE_LANGUAGE:C,OBJC>:-fobjc-runtime=gnustep-2.2>
  $<$<COMPILE_LANGUAGE:CXX>:-fno-strict-aliasing>
  ${BATON_HARDENING_OPTIONS})
# A project that fetches Baton and names no build type should still get a fast runtime.
target_compile_options(baton_objects PRIVATE "$<$<CONFIG:>:-O2;-DNDEBUG>")
# Parsing these is most of the time that a build takes.
foreach(header algorithm atomic bit cstring functional optional ranges span string_view vector
               tsl/robin_map.h tsl/robin_set.h)
  target_precompile_headers(baton_objects PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:<${header}$<ANGLE-R>>")
endforeach()
# An upgrade of the C library gives its headers new times, too old for the build to notice.
target_compile_options(baton_objects PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:SHELL:-Xclang -fno-pch-timestamp>")
if(WIN32)
  target_compile_definitions(baton_objects PRIVATE NOMINMAX WIN32_LEAN_AND_MEAN
    _CRT_SECURE_NO_WARNINGS _WIN32_WINNT=0x0602)
  # With Microsoft's intrinsics, libatomic_ops would make a loop of each weaker addition.
  if(NOT MINGW)
    foreach(addition fetch_and_add fetch_and_add_release)
      target_compile_definitions(baton_objects PRIVATE
        AO_HAVE_${addition} AO_${addition}=AO_fetch_and_add_full)
    endforeach()
  endif()
else()
  target_compile_options(baton_objects PRIVATE
    $<$<COMPILE_LANGUAGE:CXX>:-fvisibility=hidden -fvisibility-inlines-hidden>
    $<$<COMPILE_LANGUAGE:C,OBJC,CXX>:-fno-plt -fno-semantic-interposition -falign-functions=64>)
endif()
# musl's descriptors find a thread-local variable with a short call that spoils no register.
if(BATON_C_LIBRARY STREQUAL musl AND BATON_TLS_MODEL STREQUAL global-dynamic)
  include(CheckCXXCompilerFlag)
  check_cxx_compiler_flag(-mtls-dialect=gnu2 BATON_HAS_TLS_DESCRIPTORS)
  if(BATON_HAS_TLS_DESCRIPTORS)
    target_compile_options(baton_objects PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-mtls-dialect=gnu2>)
  endif()
endif()

add_subdirectory(${arch_dir} arch)
foreach(layer platform support types classes dispatch lifetime language exceptions loader
              compatibility diagnostics)
  add_subdirectory(${layer})
endforeach()

if(BATON_UNITY_BUILD)
  set_target_properties(baton_objects PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources baton_objects SOURCES)
  foreach(source IN LISTS sources)
    if(source MATCHES "/([a-z]+)/[a-z_]+\\.cpp$")
      string(REGEX REPLACE "^(linux|posix)$" platform group ${CMAKE_MATCH_1})
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
endif()

add_library(objc SHARED $<TARGET_OBJECTS:baton_objects>)
add_library(objc_static STATIC $<TARGET_OBJECTS:baton_objects>)
# Only a link finds a function that the port lacks: see platform/port.h.
add_dependencies(objc_static objc)
set_target_properties(objc objc_static PROPERTIES
  LINKER_LANGUAGE CXX
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
  ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
foreach(library objc objc_static)
  target_include_directories(${library} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
endforeach()
target_link_libraries(objc PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
target_link_libraries(objc_static INTERFACE ${BATON_STATIC_DEPENDENCIES})

if(WIN32)
  # A program finds the DLLs that are beside it.
  set_target_properties(objc PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  target_link_libraries(objc PRIVATE synchronization)
  target_compile_definitions(objc_static INTERFACE OBJC_STATIC)
  # With Microsoft's names, objc.lib is the import library.
  if(MINGW)
    set_target_properties(objc_static PROPERTIES OUTPUT_NAME objc)
    # There, even the handlers of plain Objective-C call the C++ runtime.
    target_link_libraries(objc INTERFACE stdc++)
  endif()
else()
  set_target_properties(objc PROPERTIES SOVERSION 4.6)
  set_target_properties(objc_static PROPERTIES OUTPUT_NAME objc)

  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS exports.txt)
  file(STRINGS exports.txt exports REGEX "^[^#]")
  list(TRANSFORM exports REPLACE ".+" "\"\\0\"")
  list(JOIN exports ";\n" exports)
  set(version_script ${CMAKE_CURRENT_BINARY_DIR}/exports.map)
  file(CONFIGURE OUTPUT ${version_script} CONTENT "{\nglobal:\n@exports@;\nlocal: *;\n};\n" @ONLY)
  set_target_properties(objc PROPERTIES LINK_DEPENDS ${version_script})
  # Never unloaded, because threads keep an exit callback in it. Calls within it bind directly.
  target_link_options(objc PRIVATE LINKER:--version-script=${version_script}
    LINKER:-z,nodelete LINKER:-Bsymbolic-functions)
endif()

# Only there has the distance of a call been measured.
if(BATON_CPU STREQUAL x86_64 AND BATON_HAS_LINUX_FAST_PATHS AND BATON_SNIFF_CALLERS
   AND NOT BATON_SANITIZE)
  add_subdirectory(fast)
endif()
