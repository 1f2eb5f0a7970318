# Fails if the layout that the plugin compiles into binaries has changed, and its version has not.
# Usage: cmake -DABI=runtime/abi -DVERSIONS=layout_versions.txt -P check_layout_version.cmake
cmake_minimum_required(VERSION 3.25)

file(READ ${ABI}/count_word.h count_word)
file(READ ${ABI}/fast_layout.h layout)
string(REGEX MATCH "unsigned version = ([0-9]+);" _ "${layout}")
set(version ${CMAKE_MATCH_1})
string(REGEX REPLACE "//[^\n]*|[ \t\r\n]+" "" code "${count_word}${layout}")
string(SHA256 digest "${code}")

file(STRINGS ${VERSIONS} recorded REGEX "^${version} ")
if(NOT recorded)
  message(FATAL_ERROR "Add this line to ${VERSIONS}:\n ${version} ${digest}")
elseif(NOT recorded STREQUAL "${version} ${digest}")
  message(FATAL_ERROR "The layout has changed since version ${version} was recorded, so binaries "
                      "of that version would misread it. Raise the version in fast_layout.h.")
endif()
