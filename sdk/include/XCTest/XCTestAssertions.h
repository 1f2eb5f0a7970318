// Each of these may end with a literal format and its arguments, which are evaluated only on
// failure. Any thread and any function may use them. An exception in an expression is a failure.
#ifndef BATON_XCTEST_XCTESTASSERTIONS_H
#define BATON_XCTEST_XCTESTASSERTIONS_H
#pragma clang system_header

#import <XCTest/XCTestAssertionsImpl.h>

#define XCTFail(...) _XCTFail(@"failed", __VA_ARGS__)

#define XCTAssert(value, ...) _XCTRequire("(" #value ") is true", (value), __VA_ARGS__)
#define XCTAssertTrue(value, ...) _XCTRequire("(" #value ") is true", (value), __VA_ARGS__)
#define XCTAssertFalse(value, ...) _XCTRequire("(" #value ") is false", !(value), __VA_ARGS__)
#define XCTAssertNil(object, ...) _XCTRequireNil("(" #object ") == nil", (object), __VA_ARGS__)
#define XCTAssertNotNil(object, ...) \
  _XCTRequire("(" #object ") != nil", (object) != nil, __VA_ARGS__)

// By -isEqual:. Two nils are equal.
#define XCTAssertEqualObjects(a, b, ...)                                                \
  _XCTCompareObjects("(" #a ") equal to (" #b ")", (a), (b), _XCTEqual(_xct_a, _xct_b), \
                     "is not equal to", __VA_ARGS__)
#define XCTAssertNotEqualObjects(a, b, ...)                                                  \
  _XCTCompareObjects("(" #a ") not equal to (" #b ")", (a), (b), !_XCTEqual(_xct_a, _xct_b), \
                     "is equal to", __VA_ARGS__)
#define XCTAssertIdentical(a, b, ...)                                              \
  _XCTCompareObjects("(" #a ") identical to (" #b ")", (a), (b), _xct_a == _xct_b, \
                     "is not identical to", __VA_ARGS__)
#define XCTAssertNotIdentical(a, b, ...)                                               \
  _XCTCompareObjects("(" #a ") not identical to (" #b ")", (a), (b), _xct_a != _xct_b, \
                     "is identical to", __VA_ARGS__)

// By C's operators.
#define XCTAssertEqual(a, b, ...)                                                          \
  _XCTCompare("(" #a ") equal to (" #b ")", (a), (b), _xct_a == _xct_b, "is not equal to", \
              __VA_ARGS__)
#define XCTAssertNotEqual(a, b, ...)                                                       \
  _XCTCompare("(" #a ") not equal to (" #b ")", (a), (b), _xct_a != _xct_b, "is equal to", \
              __VA_ARGS__)
#define XCTAssertGreaterThan(a, b, ...)                                                           \
  _XCTCompare("(" #a ") greater than (" #b ")", (a), (b), _xct_a > _xct_b, "is not greater than", \
              __VA_ARGS__)
#define XCTAssertGreaterThanOrEqual(a, b, ...)                                          \
  _XCTCompare("(" #a ") greater than or equal to (" #b ")", (a), (b), _xct_a >= _xct_b, \
              "is less than", __VA_ARGS__)
#define XCTAssertLessThan(a, b, ...)                                                        \
  _XCTCompare("(" #a ") less than (" #b ")", (a), (b), _xct_a < _xct_b, "is not less than", \
              __VA_ARGS__)
#define XCTAssertLessThanOrEqual(a, b, ...)                                          \
  _XCTCompare("(" #a ") less than or equal to (" #b ")", (a), (b), _xct_a <= _xct_b, \
              "is greater than", __VA_ARGS__)
#define XCTAssertEqualWithAccuracy(a, b, accuracy, ...)                                        \
  _XCTCompare("(" #a ") equal to (" #b ") +/- (" #accuracy ")", (a), (b), _XCTClose(accuracy), \
              "is not close to", __VA_ARGS__)
#define XCTAssertNotEqualWithAccuracy(a, b, accuracy, ...)                    \
  _XCTCompare("(" #a ") not equal to (" #b ") +/- (" #accuracy ")", (a), (b), \
              !_XCTClose(accuracy), "is close to", __VA_ARGS__)

#define XCTAssertThrows(code, ...) \
  _XCTThrowing("(" #code ") throws", (code), YES, Nil, nil, __VA_ARGS__)
#define XCTAssertThrowsSpecific(code, Kind, ...) \
  _XCTThrowing("(" #code ") throws <" #Kind ">", (code), YES, [Kind class], nil, __VA_ARGS__)
#define XCTAssertThrowsSpecificNamed(code, Kind, name, ...)                                    \
  _XCTThrowing("(" #code ") throws <" #Kind ", " #name ">", (code), YES, [Kind class], (name), \
               __VA_ARGS__)
#define XCTAssertNoThrow(code, ...) \
  _XCTThrowing("(" #code ") does not throw", (code), NO, Nil, nil, __VA_ARGS__)
#define XCTAssertNoThrowSpecific(code, Kind, ...) \
  _XCTThrowing("(" #code ") does not throw <" #Kind ">", (code), NO, [Kind class], nil, __VA_ARGS__)
#define XCTAssertNoThrowSpecificNamed(code, Kind, name, ...)                                  \
  _XCTThrowing("(" #code ") does not throw <" #Kind ", " #name ">", (code), NO, [Kind class], \
               (name), __VA_ARGS__)

// These end the test, so they are for its own thread.
#define XCTSkip(...) _XCTSkip(__FILE__, __LINE__, "", _XCTMessage(__VA_ARGS__))
#define XCTSkipIf(value, ...)                                                               \
  ((value) ? _XCTSkip(__FILE__, __LINE__, "(" #value ") is true", _XCTMessage(__VA_ARGS__)) \
           : (void)0)
#define XCTSkipUnless(value, ...) \
  ((value) ? (void)0              \
           : _XCTSkip(__FILE__, __LINE__, "(" #value ") is false", _XCTMessage(__VA_ARGS__)))

#endif
