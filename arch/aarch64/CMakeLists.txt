target_sources(baton_objects PRIVATE handoff.S messengers.S trampolines.S)
# Return addresses are signed and branch targets marked. Both are no-ops on older processors.
# Atomics are inline, since a call to libgcc's would put a frame in retain and in the hand-off.
target_compile_options(baton_objects PRIVATE
  $<$<COMPILE_LANGUAGE:C,OBJC,CXX>:-mbranch-protection=standard -mno-outline-atomics>)
