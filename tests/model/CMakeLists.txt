# The counting protocol, checked exhaustively by Spin. Each variant lacks one step and must fail.
find_program(BATON_SPIN spin REQUIRED)
foreach(variant COMPLETE WITHOUT_BARRIER WITHOUT_WAIT WITHOUT_WEAK_CHECK)
  string(TOLOWER ${variant} name)
  add_test(NAME model.${name}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check ${BATON_SPIN} ${CMAKE_C_COMPILER} ${variant})
endforeach()
