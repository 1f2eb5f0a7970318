// What the macros of <XCTest/XCTestAssertions.h> are made of. None of it is for direct use.
#ifndef BATON_XCTEST_XCTESTASSERTIONSIMPL_H
#define BATON_XCTEST_XCTESTASSERTIONSIMPL_H
#pragma clang system_header

#import <Foundation/Foundation.h>

__BEGIN_DECLS

NSString* _XCTFormat(NSString* format, ...) NS_FORMAT_FUNCTION(1, 2);
void _XCTRecordFailure(const char* file, int line, NSString* failure, NSString* message);
__attribute__((noreturn)) void _XCTSkip(const char* file, int line, const char* cause,
                                        NSString* message);
BOOL _XCTEqual(id a, id b);

// These say what went wrong.
NSString* _XCTFalse(const char* claim);
NSString* _XCTNotNil(const char* claim, id object);
NSString* _XCTMismatch(const char* claim, const char* a_type, const void* a, const char* relation,
                       const char* b_type, const void* b);
/// Gives nil if all is as `wanted` says. `thrown` is nil, or NSNull for a foreign exception.
NSString* _XCTJudgeThrow(const char* claim, id thrown, BOOL wanted, Class kind, NSString* name);

__END_DECLS

// The space keeps the format from being empty.
#define _XCTMessage(...) _XCTFormat(@" " __VA_ARGS__)
#define _XCTFail(failure, ...) \
  _XCTRecordFailure(__FILE__, __LINE__, failure, _XCTMessage(__VA_ARGS__))

// `test` is statements that may set _xct_failure. What they throw is judged by the next arguments.
#define _XCTAssertion(claim, test, wanted, kind, name, ...)                  \
  ({                                                                         \
    _Pragma("clang diagnostic push");                                        \
    _Pragma("clang diagnostic ignored \"-Wshadow\"");                        \
    _Pragma("clang diagnostic ignored \"-Wsign-compare\"");                  \
    _Pragma("clang diagnostic ignored \"-Wconversion\"");                    \
    _Pragma("clang diagnostic ignored \"-Wfloat-equal\"");                   \
    NSString* _xct_failure = nil;                                            \
    id _xct_thrown = nil;                                                    \
    @try {                                                                   \
      test;                                                                  \
    } @catch (id _xct_caught) {                                              \
      _xct_thrown = _xct_caught;                                             \
    } @catch (...) {                                                         \
      _xct_thrown = [NSNull null];                                           \
    }                                                                        \
    if (_xct_thrown || wanted)                                               \
      _xct_failure = _XCTJudgeThrow(claim, _xct_thrown, wanted, kind, name); \
    if (_xct_failure) _XCTFail(_xct_failure, __VA_ARGS__);                   \
    _Pragma("clang diagnostic pop");                                         \
    (void)0;                                                                 \
  })

#define _XCTThrowing(claim, code, wanted, kind, name, ...) \
  _XCTAssertion(claim, (void)code, wanted, kind, name, __VA_ARGS__)

#define _XCTRequire(claim, holds, ...) \
  _XCTAssertion(claim, if (!(holds)) _xct_failure = _XCTFalse(claim), NO, Nil, nil, __VA_ARGS__)

#define _XCTRequireNil(claim, object, ...) \
  _XCTAssertion(claim, _xct_failure = _XCTNotNil(claim, object), NO, Nil, nil, __VA_ARGS__)

#define _XCTRelate(claim, AType, a, BType, b, holds, relation, ...)                                \
  _XCTAssertion(claim, ({                                                                          \
                  AType _xct_a = a;                                                                \
                  BType _xct_b = b;                                                                \
                  if (!(holds))                                                                    \
                    _xct_failure =                                                                 \
                        _XCTMismatch(claim, @encode(__typeof__(_xct_a)), (const void*)&_xct_a,     \
                                     relation, @encode(__typeof__(_xct_b)), (const void*)&_xct_b); \
                }),                                                                                \
                NO, Nil, nil, __VA_ARGS__)

#define _XCTCompareObjects(claim, a, b, holds, relation, ...) \
  _XCTRelate(claim, id, a, id, b, holds, relation, __VA_ARGS__)

// An array becomes a pointer, a bit-field a number and a weak reference a strong one.
#ifdef __cplusplus
#define _XCTType(value) __auto_type
#else
#define _XCTType(value) __typeof__(((void)0, value))
#endif
#define _XCTCompare(claim, a, b, holds, relation, ...) \
  _XCTRelate(claim, _XCTType(a), a, _XCTType(b), b, holds, relation, __VA_ARGS__)

// Right for infinities and for unsigned numbers. Nothing is close to a NaN.
#define _XCTClose(accuracy) \
  (_xct_a == _xct_b || (_xct_a > _xct_b ? _xct_a - _xct_b : _xct_b - _xct_a) <= (accuracy))

#endif
