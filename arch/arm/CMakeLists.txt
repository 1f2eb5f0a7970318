target_sources(baton_objects PRIVATE handoff.S messengers.S trampolines.S)
# Every ARMv7 processor has a register for the thread pointer. clang would call a function for it.
# Without tables for the functions that cannot throw, a backtrace would end at the first of them.
target_compile_options(baton_objects PRIVATE
  $<$<COMPILE_LANGUAGE:C,OBJC,CXX>:-mtp=cp15 -funwind-tables>)
