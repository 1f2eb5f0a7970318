target_sources(baton_objects PRIVATE images.cpp linker.cpp load.cpp startup.cpp)
