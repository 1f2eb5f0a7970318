add_subdirectory(behaviour)
if(NOT CMAKE_CROSSCOMPILING)
  add_subdirectory(unit)
  if(NOT BATON_SANITIZE)
    add_subdirectory(model)
  endif()
endif()
if(BATON_FUZZ)
  add_subdirectory(fuzz)
endif()

# On Windows the headers' OBJC_PUBLIC decides what is exported.
if(NOT WIN32)
  add_test(NAME exports
           COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DLIBRARY=$<TARGET_FILE:objc>
                   -DLIST=${PROJECT_SOURCE_DIR}/runtime/exports.txt
                   -P ${CMAKE_CURRENT_SOURCE_DIR}/package/check_exports.cmake)
endif()
