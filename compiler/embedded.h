// routines.cpp, as bitcode.
#pragma once

#include <string_view>

namespace baton::plugin {

std::string_view x86_64_routines();
std::string_view aarch64_routines();

}  // namespace baton::plugin
