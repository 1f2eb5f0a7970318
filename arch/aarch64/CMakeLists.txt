target_sources(baton_objects PRIVATE handoff.S messengers.S trampolines.S)
# Atomics are inline, since a call to libgcc's would put a frame in retain and in the hand-off.
target_compile_options(baton_objects PRIVATE $<$<COMPILE_LANGUAGE:C,OBJC,CXX>:-mno-outline-atomics>)
