target_sources(baton_objects PRIVATE ../x86/vector_state.cpp messengers.S trampolines.S)
