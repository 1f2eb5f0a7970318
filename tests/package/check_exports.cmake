# Fails unless LIBRARY exports exactly the symbols in LIST.
execute_process(COMMAND ${NM} --dynamic --defined-only --format=just-symbols ${LIBRARY}
                OUTPUT_VARIABLE exported OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
string(REPLACE "\n" ";" exported "${exported}")
file(STRINGS ${LIST} listed REGEX "^[^#]")

set(missing ${listed})
list(REMOVE_ITEM missing ${exported})
list(REMOVE_ITEM exported ${listed})
if(missing OR exported)
  message(FATAL_ERROR "Listed but not exported: ${missing}\nExported but not listed: ${exported}")
endif()
