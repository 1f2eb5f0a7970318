target_sources(baton_objects PRIVATE
  images.cpp linker.cpp load.cpp startup.cpp static_strings.cpp version.cpp)

if(WIN32)
  target_sources(baton_objects PRIVATE own_image_coff.cpp)
else()
  # The older ABIs and the fast paths of other images are for ELF systems only.
  target_sources(baton_objects PRIVATE
    fast_link.cpp legacy_ivars.cpp legacy_load.cpp legacy_members.cpp own_image_elf.cpp)
endif()
