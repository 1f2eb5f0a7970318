# Fails unless COMPILER refuses a port that mistypes a function, and one that lacks it, by name.
function(expect_refusal source message)
  file(WRITE faulty_port.cpp "#include \"platform/port.h\"\n${source}\n")
  execute_process(COMMAND ${COMPILER} -std=c++20 -I${RUNTIME} -fPIC -shared faulty_port.cpp
                          -o faulty_port.so RESULT_VARIABLE status ERROR_VARIABLE output)
  if(status EQUAL 0 OR NOT output MATCHES "${message}")
    message(FATAL_ERROR "Expected an error that matches ${message}, but got:\n${output}")
  endif()
endfunction()

expect_refusal("namespace baton::os { void sleep_microseconds(int) {} }"
               "no previous prototype for function 'sleep_microseconds'")
expect_refusal("static auto* use [[gnu::used]] = baton::os::map_code;" "hidden symbol.*map_code")
