target_sources(baton_objects PRIVATE cpu.cpp messengers_sysv.S)
