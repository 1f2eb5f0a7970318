# Type encodings, property attributes, ivar layout and the public headers.
find_package(Python3 REQUIRED COMPONENTS Interpreter)

set(BATON_LAYOUT_SEED 1 CACHE STRING "Seed of the generated records and classes in the layout test")
set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated_layouts_${BATON_LAYOUT_SEED}.m)
add_custom_command(
  OUTPUT ${generated}
  COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/generate_layouts.py
          --seed ${BATON_LAYOUT_SEED} ${generated}
  DEPENDS generate_layouts.py)

baton_behaviour_test(layouts SOURCES layouts.m ${generated} OPTIONS -I${CMAKE_CURRENT_SOURCE_DIR})
# The older ABIs, which only ELF systems have, leave sizes and alignments to be worked out.
if(NOT WIN32)
  baton_behaviour_test(layouts.legacy SOURCES layouts.m ${generated} ABI gnustep-1.9 LEVELS O0
    OPTIONS -I${CMAKE_CURRENT_SOURCE_DIR})
endif()
baton_behaviour_test(encodings SOURCES encodings.m cxx_encodings.mm)

# Each public header compiles alone and without warnings, in each language. As main files they are
# not system headers, so nothing is hidden. Under ARC, clang's built-in declarations of the
# collector's barriers cannot be matched.
if(NOT CMAKE_CROSSCOMPILING)
  file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/*.h)
  set(compile ${CMAKE_C_COMPILER} -fsyntax-only -I${PROJECT_SOURCE_DIR}/include
    -Wall -Wextra -Wconversion -Werror -Wno-pragma-system-header-outside-header)
  foreach(language c c++ objective-c objective-c++)
    add_test(NAME headers.${language} COMMAND ${compile} -x ${language} ${headers})
  endforeach()
  foreach(language objective-c objective-c++)
    add_test(NAME headers.${language}.arc COMMAND ${compile} -fobjc-runtime=gnustep-2.2 -fobjc-arc
      -Wno-incompatible-library-redeclaration -x ${language} ${headers})
  endforeach()
endif()
