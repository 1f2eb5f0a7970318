target_sources(baton_objects PRIVATE messengers.S trampolines.S)
# Return addresses are signed and branch targets marked. Both are no-ops on older processors.
target_compile_options(baton_objects PRIVATE
  $<$<COMPILE_LANGUAGE:C,CXX>:-mbranch-protection=standard>)
