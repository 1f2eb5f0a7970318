# Installs the libraries and the headers.
set(CMAKE_INSTALL_LIBDIR lib CACHE STRING "Where libraries go, below the prefix")
include(GNUInstallDirs)

install(TARGETS objc objc_static)
install(DIRECTORY include/ TYPE INCLUDE)
