target_sources(baton_objects PRIVATE ../x86/vector_state.cpp handoff.S messengers.S trampolines.S)
