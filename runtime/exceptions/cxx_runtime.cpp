// Talks to the C++ runtime. Everything that differs between libstdc++ and libc++abi is here.
#include "exceptions/cxx_runtime.h"

#include <cxxabi.h>

#include <atomic>
#include <cstdint>
#include <typeinfo>

// The ABI requires this of both libraries, but the header of libc++abi leaves it out.
namespace __cxxabiv1 {
struct __cxa_eh_globals;
extern "C" __cxa_eh_globals* __cxa_get_globals() noexcept;
}  // namespace __cxxabiv1

#if defined(__GLIBCXX__) && defined(__ELF__)
// Only libc++abi has this.
extern "C" [[gnu::weak, gnu::visibility("default")]] void __cxa_increment_exception_refcount(void*);
#endif

namespace baton {
namespace {

// An exception class is seven characters for vendor and language, and a byte that is 1 for a
// dependent exception: a wrapper that shares the value of a primary one.
constexpr std::uint64_t llvm_class = 0x434c4e47'432b2b00;  // "CLNGC++\0"

// On ARM, libstdc++ stores the class as a string rather than a number.
constexpr std::uint64_t dependent_bit(std::uint64_t primary_class) {
  return BATON_EHABI && (primary_class & 0xff) != 0 ? std::uint64_t{1} << 56 : 1;
}

// Only a throw fills in the header in every version of both libraries. So throw, catch, and leave
// the handler as a rethrow would.
_Unwind_Exception* prepare_by_throwing(void* value, std::type_info* type,
                                       void (*destructor)(void*)) {
  CxxException& header = CxxException::of(static_cast<_Unwind_Exception*>(value) - 1);
  try {
    abi::__cxa_throw(value, type, destructor);
  } catch (...) {
    header.handler_count = -1;
    caught_stack().uncaught_count++;
  }
  return &header.unwind;
}

#ifdef __GLIBCXX__
// This saves unwinding twice. libc++abi lacks the function before version 18.
_Unwind_Exception* prepare_for_libstdcxx(void* value, std::type_info* type,
                                         void (*destructor)(void*)) {
  void* header = abi::__cxa_init_primary_exception(value, type, destructor);
  *static_cast<int*>(header) = 1;  // Its first member, the reference count.
  caught_stack().uncaught_count++;
  return static_cast<_Unwind_Exception*>(value) - 1;
}
#endif

// Avoids a throw where it can: ASan aborts at one if the C++ library came only with a dlopen().
_Unwind_Exception* prepare_sample() {
  void* value = allocate_cxx_exception(sizeof(int));
  auto* type = const_cast<std::type_info*>(&typeid(int));
#if defined(__GLIBCXX__) && defined(__ELF__)
  if (!__cxa_increment_exception_refcount) return prepare_for_libstdcxx(value, type, nullptr);
#endif
  return prepare_by_throwing(value, type, nullptr);
}

// What a sample exception tells about the C++ runtime in use. Threads that race learn the same.
constinit std::atomic<std::uint64_t> learnt_class = 0;
constinit std::atomic<std::ptrdiff_t> learnt_header_prefix = 0;  // Bytes before a CxxException.
constinit std::atomic<decltype(_Unwind_Exception::exception_cleanup)> learnt_cleanup = nullptr;

[[gnu::noinline, gnu::cold]] std::uint64_t learn_native_class() {
  _Unwind_Exception* sample = prepare_sample();
  const std::uint64_t result = sample->exception_class;
  learnt_cleanup = sample->exception_cleanup;
  begin_cxx_catch(sample);
  learnt_header_prefix =
      reinterpret_cast<char*>(&CxxException::of(sample)) - caught_stack().innermost_header;
  end_cxx_catch();
  learnt_class.store(result, std::memory_order_release);
  return result;
}

}  // namespace

std::uint64_t native_class() {
  // Acquire, paired with the release above, which publishes the rest too.
  const std::uint64_t known = learnt_class.load(std::memory_order_acquire);
  return known ? known : learn_native_class();
}

bool is_libcxxabi() { return native_class() == llvm_class; }

CxxException* innermost_caught() {
  char* header = caught_stack().innermost_header;
  if (!header) return nullptr;
  native_class();
  return reinterpret_cast<CxxException*>(header + learnt_header_prefix.load());
}

CaughtStack& caught_stack() { return *reinterpret_cast<CaughtStack*>(abi::__cxa_get_globals()); }

const void* header_of(const CxxException* exception) {
  native_class();
  return reinterpret_cast<const char*>(exception) - learnt_header_prefix.load();
}

bool CxxException::is_made_by_our_runtime() const {
  return is_native() && unwind.exception_cleanup == learnt_cleanup.load();
}

bool CxxException::is_native() const {
  const std::uint64_t native = native_class();
  return (unwind.exception_class & ~dependent_bit(native)) == native;
}

void* CxxException::value() {
  if (unwind.exception_class == native_class()) return &unwind + 1;
  if (!is_libcxxabi()) return type_or_primary;
  // libc++abi keeps the primary value in a word of its own, at one end of the header or the other.
  return sizeof(void*) == 8 || BATON_EHABI ? *(&type_or_primary - 1)
                                           : *(&findings().adjusted_pointer + 1);
}

const void* CxxException::type() {
  return of(static_cast<_Unwind_Exception*>(value()) - 1).type_or_primary;
}

void CaughtStack::mark_rethrown(CxxException& innermost) {
  if (innermost.is_native()) {
    innermost.handler_count = -innermost.handler_count;
    uncaught_count++;
  } else {
    innermost_header = nullptr;  // A foreign exception is always alone on the stack.
  }
}

// Both unwinders keep the stop function of a forced unwind in the first private word.
bool is_forced_unwind(const _Unwind_Exception& exception) {
#ifdef __SEH__
  return exception.private_[0] != 0;
#elif BATON_EHABI
  return exception.unwinder_cache.reserved1 != 0;
#else
  return exception.private_1 != 0;
#endif
}

void* allocate_cxx_exception(std::size_t value_size) {
  return abi::__cxa_allocate_exception(value_size);
}

_Unwind_Exception* prepare_cxx_exception(void* value, const void* type, void (*destructor)(void*)) {
  auto* cxx_type = static_cast<std::type_info*>(const_cast<void*>(type));
#ifdef __GLIBCXX__
  if (!is_libcxxabi()) return prepare_for_libstdcxx(value, cxx_type, destructor);
#endif
  return prepare_by_throwing(value, cxx_type, destructor);
}

void begin_cxx_catch(_Unwind_Exception* exception) { abi::__cxa_begin_catch(exception); }

void end_cxx_catch() { abi::__cxa_end_catch(); }

}  // namespace baton
