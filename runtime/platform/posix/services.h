// What the shared part of posix/ asks of the services that a system may replace with its own.
#pragma once

#include <cstddef>
#include <cstdint>

#include "platform/port.h"

#pragma GCC visibility push(hidden)
namespace baton::os {

// system_calls.cpp: like the C library's, but not cancellation points.
long plain_read(int file, void* bytes, std::size_t size);
long plain_write(int file, const void* bytes, std::size_t size);
void plain_close(int file);

// code_files.cpp
int code_protection();
// A new file that no other process can open, or -1.
int open_nameless_file();

// program.cpp
// What dl_iterate_phdr() gives as the program's dlpi_phdr.
const void* program_headers();
// What dladdr() calls the program. Empty if that is unknown.
const char* program_name();
// A path by which to open it. Empty if there is none.
const char* program_file();

// heap_blocks.cpp
// For MemoryView::heap_block_size(), where the C library's own malloc is in use.
std::size_t read_heap_block_size(MemoryView& memory, std::uintptr_t address);

// import_stubs.cpp
// Whether a function's address is that of the stub through which a program imports it, as it is if
// the program is not position-independent. False if that is unknown.
bool is_import_stub(const void* address);

// thread_places.cpp
// Empty if it is unknown.
AddressRange find_this_threads_stack();
bool is_main_thread();
// For a thread other than the main one. True if that is unknown.
bool is_last_thread();

}  // namespace baton::os
#pragma GCC visibility pop
