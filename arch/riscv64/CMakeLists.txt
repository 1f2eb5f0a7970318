target_sources(baton_objects PRIVATE handoff.S messengers.S trampolines.S)
