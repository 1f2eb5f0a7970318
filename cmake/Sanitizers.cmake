# BATON_SANITIZE instruments the runtime and the tests alike.
if(BATON_SANITIZE)
  # Methods are called through casts, and objects have no C++ type.
  add_compile_options(
    "$<$<COMPILE_LANGUAGE:C,CXX>:-fsanitize=${BATON_SANITIZE};-fno-sanitize=function,vptr>"
    "$<$<COMPILE_LANGUAGE:C,CXX>:-fno-sanitize-recover=all;-fno-omit-frame-pointer>")
  add_link_options(-fsanitize=${BATON_SANITIZE})
  # Otherwise the library's static locals use libstdc++'s guards, whose ordering TSan cannot see.
  add_link_options(LINKER:--export-dynamic-symbol=__cxa_guard_*)
endif()
