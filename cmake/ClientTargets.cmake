# Targets that carry the compiler flags as well as the library: baton::objc, baton::arc for
# programs that use ARC, and baton::fast for the plugin.
# CMake compiles .m files as C unless the project enables OBJC.
set(client_languages $<OR:$<COMPILE_LANGUAGE:OBJC,OBJCXX>,$<COMPILE_LANG_AND_ID:C,Clang>)
string(APPEND client_languages ,$<COMPILE_LANG_AND_ID:CXX,Clang>>)

include(${CMAKE_CURRENT_LIST_DIR}/package/libobjcPlugin.cmake)

add_library(baton_objc INTERFACE)
target_link_libraries(baton_objc INTERFACE objc)
target_compile_options(baton_objc INTERFACE
  "$<${client_languages}:-fobjc-runtime=gnustep-2.2;-fblocks;-fexceptions;${BATON_DISPATCH_OPTIONS}>")

add_library(baton_arc INTERFACE)
target_link_libraries(baton_arc INTERFACE baton_objc)
target_compile_options(baton_arc INTERFACE $<${client_languages}:-fobjc-arc>)

# A plugin suits one version of clang. With any other compiler this is only baton::objc.
add_library(baton_fast INTERFACE)
target_link_libraries(baton_fast INTERFACE baton_objc)
foreach(version IN LISTS BATON_PLUGIN_VERSIONS)
  if(NOT TARGET baton_inline_${version})
    continue()
  endif()
  # Ninja would compile before a library that it depends on is linked, but waits for this.
  add_custom_target(baton_inline_${version}_ready DEPENDS $<TARGET_FILE:baton_inline_${version}>)
  add_dependencies(baton_inline_${version}_ready baton_inline_${version})
  add_dependencies(baton_fast baton_inline_${version}_ready)
  baton_plugin_option(option ${version} $<TARGET_FILE:baton_inline_${version}>)
  target_compile_options(baton_fast INTERFACE $<BUILD_INTERFACE:${option}>)
endforeach()

foreach(name objc arc fast)
  set_target_properties(baton_${name} PROPERTIES EXPORT_NAME baton::${name})
  add_library(baton::${name} ALIAS baton_${name})
endforeach()

include(${CMAKE_CURRENT_LIST_DIR}/package/libobjcRunPath.cmake)
