// Of Core Graphics there is only the geometry that comes with Apple's Foundation.
#pragma clang system_header
#include <CoreGraphics/CGGeometry.h>
