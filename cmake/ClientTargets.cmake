# Targets that carry the compiler flags as well as the library: baton::objc, and baton::arc for
# programs that use ARC. CMake compiles .m files as C unless the project enables OBJC.
set(client_languages $<OR:$<COMPILE_LANGUAGE:OBJC,OBJCXX>,$<COMPILE_LANG_AND_ID:C,Clang>)
string(APPEND client_languages ,$<COMPILE_LANG_AND_ID:CXX,Clang>>)

add_library(baton_objc INTERFACE)
target_link_libraries(baton_objc INTERFACE objc)
target_compile_options(baton_objc INTERFACE
  "$<${client_languages}:-fobjc-runtime=gnustep-2.2;-fblocks;-fexceptions>")

add_library(baton_arc INTERFACE)
target_link_libraries(baton_arc INTERFACE baton_objc)
target_compile_options(baton_arc INTERFACE $<${client_languages}:-fobjc-arc>)

foreach(name objc arc)
  set_target_properties(baton_${name} PROPERTIES EXPORT_NAME baton::${name})
  add_library(baton::${name} ALIAS baton_${name})
endforeach()

include(${CMAKE_CURRENT_LIST_DIR}/package/libobjcRunPath.cmake)
