target_sources(baton_objects PRIVATE
  images.cpp linker.cpp load.cpp startup.cpp static_strings.cpp version.cpp)

# The older ABIs and the fast paths of other images are for ELF systems only.
if(NOT WIN32)
  target_sources(baton_objects PRIVATE
    fast_link.cpp legacy_ivars.cpp legacy_load.cpp legacy_members.cpp)
endif()
