# Type encodings, property attributes and ivar layout.
find_package(Python3 REQUIRED COMPONENTS Interpreter)

set(BATON_LAYOUT_SEED 1 CACHE STRING "Seed of the generated records and classes in the layout test")
set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated_layouts_${BATON_LAYOUT_SEED}.m)
add_custom_command(
  OUTPUT ${generated}
  COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/generate_layouts.py
          --seed ${BATON_LAYOUT_SEED} ${generated}
  DEPENDS generate_layouts.py)

baton_behaviour_test(layouts SOURCES layouts.m ${generated} OPTIONS -I${CMAKE_CURRENT_SOURCE_DIR})
baton_behaviour_test(encodings SOURCES encodings.m cxx_encodings.mm)
