# Configure with OBJC=clang-19 and -DCMAKE_PREFIX_PATH=P, where P holds the SDK.
cmake_minimum_required(VERSION 3.25)
project(Words LANGUAGES OBJC)

find_package(BatonSDK REQUIRED)
add_executable(words words.m)
target_link_libraries(words PRIVATE baton::sdk)
