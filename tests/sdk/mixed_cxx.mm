#import <Foundation/NSString.h>

#include <string>

extern "C" const char* repeated(NSString* text, int times) {
  static std::string result;
  for (int i = 0; i < times; i++) result += text.UTF8String;
  return result.c_str();
}
