# The counting protocol, checked exhaustively by Spin.
find_program(BATON_SPIN spin REQUIRED)

# The scenario must hold as it is, and is also run with each of the flags that follow it.
function(add_scenario model scenario)
  foreach(flag "" ${ARGN})
    string(JOIN . name model ${model} ${scenario} ${flag})
    string(TOLOWER ${name} name)
    add_test(NAME ${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check ${BATON_SPIN}
                                  ${CMAKE_C_COMPILER} ${model} ${scenario} ${flag})
  endforeach()
endfunction()

add_scenario(counting STRANGERS WITHOUT_WITHDRAWAL WITHOUT_ABANDONING WITHOUT_DRAINING
             WITHOUT_REVOKING_TO_MARK)
add_scenario(counting ENDING WITHOUT_VISITORS WITHOUT_RELEASE_ORDER WITHOUT_ACQUIRE_ORDER)
add_scenario(counting SIGNAL WITHOUT_SIGNAL_ABANDONING WITHOUT_INDEPENDENCE)
add_scenario(weak MAKING WITHOUT_MAP_LOCK)
add_scenario(weak DEATH)
add_scenario(weak REBIAS WITHOUT_RELEASE_BEFORE_FREE)
add_scenario(weak REUSE WITHOUT_PINS_AT_DEATH WITHOUT_PINS_AT_REUSE WITHOUT_SECOND_READING
             WITHOUT_CLEARING_ORDER REPLACING_FIRST)
add_scenario(weak COPYING WITHOUT_SECOND_READING REPLACING_FIRST)
