// The functions of <CoreGraphics/CGGeometry.h>.
#include <CoreGraphics/CGGeometry.h>
#include <math.h>

const CGPoint CGPointZero;
const CGSize CGSizeZero;
const CGRect CGRectZero;
const CGRect CGRectNull = {{INFINITY, INFINITY}, {0, 0}};
const CGRect CGRectInfinite = {{-CGFLOAT_MAX / 2, -CGFLOAT_MAX / 2}, {CGFLOAT_MAX, CGFLOAT_MAX}};

CGFloat CGRectGetMinX(CGRect rect) { return rect.origin.x + fmin(rect.size.width, 0); }
CGFloat CGRectGetMidX(CGRect rect) { return rect.origin.x + rect.size.width / 2; }
CGFloat CGRectGetMaxX(CGRect rect) { return rect.origin.x + fmax(rect.size.width, 0); }
CGFloat CGRectGetMinY(CGRect rect) { return rect.origin.y + fmin(rect.size.height, 0); }
CGFloat CGRectGetMidY(CGRect rect) { return rect.origin.y + rect.size.height / 2; }
CGFloat CGRectGetMaxY(CGRect rect) { return rect.origin.y + fmax(rect.size.height, 0); }
CGFloat CGRectGetWidth(CGRect rect) { return fabs(rect.size.width); }
CGFloat CGRectGetHeight(CGRect rect) { return fabs(rect.size.height); }

static CGRect between(CGFloat min_x, CGFloat min_y, CGFloat max_x, CGFloat max_y) {
  if (max_x < min_x || max_y < min_y) return CGRectNull;
  return CGRectMake(min_x, min_y, max_x - min_x, max_y - min_y);
}

bool CGRectIsNull(CGRect rect) { return rect.origin.x == INFINITY || rect.origin.y == INFINITY; }

bool CGRectIsEmpty(CGRect rect) {
  return CGRectIsNull(rect) || rect.size.width == 0 || rect.size.height == 0;
}

bool CGRectIsInfinite(CGRect rect) { return CGRectEqualToRect(rect, CGRectInfinite); }

bool CGRectEqualToRect(CGRect a, CGRect b) {
  a = CGRectStandardize(a);
  b = CGRectStandardize(b);
  return CGPointEqualToPoint(a.origin, b.origin) && CGSizeEqualToSize(a.size, b.size);
}

bool CGRectContainsPoint(CGRect rect, CGPoint point) {
  return point.x >= CGRectGetMinX(rect) && point.x < CGRectGetMaxX(rect) &&
         point.y >= CGRectGetMinY(rect) && point.y < CGRectGetMaxY(rect);
}

bool CGRectContainsRect(CGRect outer, CGRect inner) {
  return CGRectIsNull(inner) || (CGRectGetMinX(outer) <= CGRectGetMinX(inner) &&
                                 CGRectGetMaxX(outer) >= CGRectGetMaxX(inner) &&
                                 CGRectGetMinY(outer) <= CGRectGetMinY(inner) &&
                                 CGRectGetMaxY(outer) >= CGRectGetMaxY(inner));
}

bool CGRectIntersectsRect(CGRect a, CGRect b) {
  return CGRectGetMinX(a) < CGRectGetMaxX(b) && CGRectGetMinX(b) < CGRectGetMaxX(a) &&
         CGRectGetMinY(a) < CGRectGetMaxY(b) && CGRectGetMinY(b) < CGRectGetMaxY(a);
}

CGRect CGRectStandardize(CGRect rect) {
  if (CGRectIsNull(rect)) return CGRectNull;
  return CGRectMake(CGRectGetMinX(rect), CGRectGetMinY(rect), CGRectGetWidth(rect),
                    CGRectGetHeight(rect));
}

CGRect CGRectIntegral(CGRect rect) {
  if (CGRectIsNull(rect)) return CGRectNull;
  return between(floor(CGRectGetMinX(rect)), floor(CGRectGetMinY(rect)), ceil(CGRectGetMaxX(rect)),
                 ceil(CGRectGetMaxY(rect)));
}

CGRect CGRectInset(CGRect rect, CGFloat dx, CGFloat dy) {
  if (CGRectIsNull(rect)) return CGRectNull;
  rect = CGRectOffset(rect, dx, dy);
  rect.size = CGSizeMake(rect.size.width - 2 * dx, rect.size.height - 2 * dy);
  return rect.size.width < 0 || rect.size.height < 0 ? CGRectNull : rect;
}

CGRect CGRectOffset(CGRect rect, CGFloat dx, CGFloat dy) {
  rect = CGRectStandardize(rect);
  rect.origin = CGPointMake(rect.origin.x + dx, rect.origin.y + dy);
  return rect;
}

CGRect CGRectUnion(CGRect a, CGRect b) {
  if (CGRectIsNull(a)) return b;
  if (CGRectIsNull(b)) return a;
  return between(fmin(CGRectGetMinX(a), CGRectGetMinX(b)), fmin(CGRectGetMinY(a), CGRectGetMinY(b)),
                 fmax(CGRectGetMaxX(a), CGRectGetMaxX(b)),
                 fmax(CGRectGetMaxY(a), CGRectGetMaxY(b)));
}

CGRect CGRectIntersection(CGRect a, CGRect b) {
  if (CGRectIsNull(a) || CGRectIsNull(b)) return CGRectNull;
  return between(fmax(CGRectGetMinX(a), CGRectGetMinX(b)), fmax(CGRectGetMinY(a), CGRectGetMinY(b)),
                 fmin(CGRectGetMaxX(a), CGRectGetMaxX(b)),
                 fmin(CGRectGetMaxY(a), CGRectGetMaxY(b)));
}
