// libc++'s headers leave std::string to the library.
#include <string>

template class std::basic_string<char>;
