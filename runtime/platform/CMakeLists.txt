# port.h says what a port must define.
target_sources(baton_objects PRIVATE memory_view.cpp)
if(WIN32)
  add_subdirectory(windows)
  return()
endif()

foreach(part backtrace checkers code_pages images inspection interposition memory pages
             personalities private_file process signal_reports symbols threads)
  target_sources(baton_objects PRIVATE posix/${part}.cpp)
endforeach()

# Each of these has a version in posix/. Linux may replace it, for one C library or for all.
foreach(service code_files forks heap_blocks image_handles import_stubs program sequences
                system_calls thread_places waiting)
  set(source posix/${service}.cpp)
  foreach(replacement linux/${service}.cpp linux/${BATON_C_LIBRARY}_${service}.cpp)
    if(BATON_SYSTEM STREQUAL linux AND EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${replacement})
      set(source ${replacement})
    endif()
  endforeach()
  target_sources(baton_objects PRIVATE ${source})
endforeach()
