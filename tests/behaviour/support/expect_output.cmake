# Runs the test NAME of PROGRAM, and checks what it prints against PATTERN and its status against
# MUST_FAIL.
execute_process(COMMAND ${EMULATOR} ${PROGRAM} ${NAME} RESULT_VARIABLE status
                OUTPUT_VARIABLE output ERROR_VARIABLE output)
if(status EQUAL 77)
  message("${output}")
elseif(MUST_FAIL AND status EQUAL 0)
  message(FATAL_ERROR "The program should have failed. It printed:\n${output}")
elseif(NOT MUST_FAIL AND NOT status EQUAL 0)
  message(FATAL_ERROR "The program failed (${status}). It printed:\n${output}")
elseif(output MATCHES "check failed" OR NOT output MATCHES "${PATTERN}")
  message(FATAL_ERROR "Expected a match for\n  ${PATTERN}\nThe program printed:\n${output}")
endif()
