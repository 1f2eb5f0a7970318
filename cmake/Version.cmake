# Sets BATON_VERSION from the public header, which is the only place that states it.
set(version_header ${CMAKE_CURRENT_LIST_DIR}/../include/objc/baton-version.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${version_header})
file(STRINGS ${version_header} BATON_VERSION REGEX "^#define BATON_VERSION_[A-Z]+ [0-9]+$")
list(TRANSFORM BATON_VERSION REPLACE "^.* " "")
list(JOIN BATON_VERSION . BATON_VERSION)
