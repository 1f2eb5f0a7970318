# A project that uses Baton: an installed one, or with -DBATON_GIT_URL=... one that it fetches.
cmake_minimum_required(VERSION 3.25)
project(BatonExample LANGUAGES OBJC)

if(BATON_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(baton GIT_REPOSITORY ${BATON_GIT_URL} GIT_TAG HEAD)
  FetchContent_MakeAvailable(baton)
else()
  find_package(libobjc 2.2 REQUIRED)
endif()

add_executable(handoff handoff.m)
target_link_libraries(handoff PRIVATE baton::arc baton::fast)
