// What clang emits between a call and the end of the call that claims its result.
//
// Each word is one instruction, its bytes in memory order; "+N" stands for N bytes that a jump
// skips. A shape that both compilers emit is listed once. Addresses that the linker fills in are
// zero. "by name" means that the file also calls objc_retainAutoreleasedReturnValue() itself.
#pragma once

namespace caller_shapes {

struct Shape {
  const char* origin;
  const char* code;
};

inline constexpr Shape for_system_v[] = {
    {"clang 19 -O0 -fPIC", "4889c7 e800000000"},
    {"clang 19 -O0 -fPIC, in @try", "488945d0 eb00 488b7dd0 e800000000"},
    {"clang 19 -O0 -fPIC, in @try, large frame", "48898578fdffff eb00 488bbd78fdffff e800000000"},
    {"clang 19 -O2 -fPIC, shared tail", "eb05 +5 4889c7 e800000000"},
    {"clang 19 -O0 -fPIC -fno-plt, by name", "4889c7 ff1500000000"},
    {"clang 19 -O0 -fPIC -fno-plt, by name, in @try", "488945d0 eb00 488b7dd0 488b0500000000 ffd0"},
    {"clang 19 -O0 -fPIC -fno-plt, by name, in @try, large frame",
     "48898578fdffff eb00 488bbd78fdffff 488b0500000000 ffd0"},
    {"clang 19 -O0 -mcmodel=large -fno-pic", "4889c7 48b80000000000000000 ffd0"},
    {"clang 19 -O0 -mcmodel=large -fno-pic, in @try",
     "488945d0 eb00 488b7dd0 48b80000000000000000 ffd0"},
    {"clang 19 -O0 -mcmodel=large -fno-pic, in @try, large frame",
     "48898578fdffff eb00 488bbd78fdffff 48b80000000000000000 ffd0"},
    {"clang 19 -O0 -mcmodel=large -fPIC", "4889c7 488b45e8 48b90000000000000000 488b0408 ffd0"},
    {"clang 19 -O0 -mcmodel=large -fPIC, in @try",
     "488945d0 eb00 488b45c8 488b7dd0 48b90000000000000000 488b0408 ffd0"},
    {"clang 19 -O0 -mcmodel=large -fPIC, in @try, large frame",
     "48898578fdffff eb00 488b8570fdffff 488bbd78fdffff 48b90000000000000000 488b0408 ffd0"},
    {"rustc 1.95 -O, in a loop", "4889c7 41ffd4"},
    {"rustc 1.95 -O, keeping the result", "4889c3 4889c7 ff1500000000"},
    {"rustc 1.95, keeping the result", "4889c7 48893c24 ff1500000000"},
};

inline constexpr Shape for_win64[] = {
    {"clang 19 -O0, MSVC", "4889c1 e800000000"},
    {"clang 19 -O0, MSVC, in @try", "488945d0 eb00 488b4dd0 e800000000"},
    {"clang 19 -O2, MSVC, shared tail", "eb05 +5 4889c1 e800000000"},
    {"clang 19 -O0, by name, MSVC", "4889c1 ff1500000000"},
    {"clang 19 -O0, by name, MSVC, in @try", "488945d0 eb00 488b4dd0 488b0500000000 ffd0"},
    {"clang 19 -O0, by name, MSVC, in @catch", "4889c1 488b0500000000 ffd0"},
    {"clang 22 -O0, MSVC, in @try", "90 488945d0 eb00 488b4dd0 e800000000"},
    {"clang 22 -O0, by name, MSVC, in @try", "90 488945d0 eb00 488b4dd0 488b0500000000 ffd0"},
    {"clang 19 -O0, MinGW, in @try", "4889442428 eb00 488b4c2428 e800000000"},
    {"clang 19 -O0, by name, MinGW, in @try", "4889442428 eb00 488b4c2428 488b0500000000 ffd0"},
};

inline constexpr Shape for_aarch64[] = {
    {"clang 19 -O0 -fPIC", "fd031daa 00000094"},
    {"clang 19 -O0 -fPIC, in @try", "e00b00f9 01000014 e00b40f9 fd031daa 00000094"},
    {"clang 19 -O0, in @try, realigned varying frame",
     "ff830091 601200f9 01000014 601240f9 fd031daa 00000094"},
    {"clang 19 -O0 -fPIC -fno-plt, by name", "fd031daa 08000090 080140f9 00013fd6"},
    {"clang 19 -O0 -fPIC -fno-plt, by name, in @try",
     "e00b00f9 01000014 e00b40f9 fd031daa 08000090 080140f9 00013fd6"},
    {"clang 19 -O0 -fsanitize=thread", "a0831ef8 01000014 fd031daa 01000014 a0835ef8 00000094"},
    {"clang 19 -O0 -fsanitize=thread, in @catch",
     "e02300f9 01000014 fd031daa 01000014 e02340f9 00000094"},
};

// A relaxed call is `jal`, and any other is `auipc` and `jalr`.
inline constexpr Shape for_riscv64[] = {
    {"clang 19 -O0", "ef000000"},
    {"clang 19 -O0, not relaxed", "97000000 e7800000"},
    {"clang 19 -O0, varying frame", "0561 ef000000"},
    {"clang 19 -O0, in @try", "2334a4fc 09a0 033584fc ef000000"},
    {"clang 19 -O0, in @try, not relaxed", "2334a4fc 09a0 033584fc 97000000 e7800000"},
    {"clang 19 -O0 -march=rv64g, in @try", "2334a4fc 6f004000 033584fc ef000000"},
    {"clang 19 -O0, in @try, realigned varying frame", "88f0 09a0 8870 ef000000"},
    {"clang 19 -O0, in @try, large frame",
     "4566 3306c440 2338a6e4 09a0 4565 3305a440 033505e5 ef000000"},
    {"clang 19 -O2, shared tail", "19a0 +4 ef000000"},
    {"clang 19 -O2, in a loop", "fd14 ef000000"},
    {"clang 22 -O2", "2a84 ef000000"},
    {"clang 22 -O2, not relaxed", "2a84 97000000 e7800000"},
    {"clang 22 -O2 -march=rv64g", "13040500 ef000000"},
    {"clang 22 -O2, varying frame", "0561 aa84 ef000000"},
    {"clang 22 -O2, shared tail", "19a0 +4 2a84 ef000000"},
    {"clang 22 -O2, in a loop", "2a84 2689 ef000000"},
};

inline constexpr Shape for_arm[] = {
    {"clang 19 -O0", "0770a0e1 000000eb"},
    {"clang 19 -O0, varying frame", "20d08de2 0770a0e1 000000eb"},
    {"clang 19 -O0, in @try", "14008de5 ffffffea 14009de5 0770a0e1 000000eb"},
    {"clang 19 -O0, in @try, realigned varying frame",
     "300086e5 ffffffea 300096e5 0770a0e1 000000eb"},
    {"clang 19 -O2, shared tail", "000000ea +4 0770a0e1 000000eb"},
    {"clang 19 -O2 -mlong-calls", "10109fe5 0770a0e1 31ff2fe1"},
    {"clang 22 -O2", "0040a0e1 000000eb"},
    {"clang 22 -O2, varying frame", "20d08de2 0050a0e1 000000eb"},
    {"clang 22 -O2, shared tail", "000000ea +4 0040a0e1 000000eb"},
};

inline constexpr Shape for_thumb[] = {
    {"clang 19 -O0", "3f46 00f000e8"},
    {"clang 19 -O0, varying frame", "08b0 3f46 00f000e8"},
    {"clang 19 -O0, in @try", "0590 ffe7 0598 3f46 00f000e8"},
    {"clang 19 -O0, in @try, realigned varying frame", "3063 ffe7 306b 3f46 00f000e8"},
    {"clang 19 -O2, shared tail", "01e0 +4 3f46 00f000e8"},
    {"clang 19 -O0 -mlong-calls", "3f46 0449 8847"},
    {"clang 19 -O2 -mlong-calls", "0449 3f46 8847"},
    {"clang 22 -O2", "0446 00f000e8"},
    {"clang 22 -O2, varying frame", "08b0 0546 00f000e8"},
    {"clang 22 -O2, shared tail", "01e0 +4 0446 00f000e8"},
    {"clang 22 -O2, in a loop", "0446 3546 00f000e8"},
};

inline constexpr Shape for_i386[] = {
    {"clang 19 -O0, by name, MSVC, twice", "89c1 89ed 89e0 8908 a100000000 89442420 ffd0"},
    {"clang 19 -O0 -fPIC", "8b5df0 89ed 890424 e8fcffffff"},
    {"clang 19 -O0 -fPIC, in @try", "8945e4 eb00 8b5de0 8b4de4 89ed 89e0 8908 e8fcffffff"},
    {"clang 19 -O0 -fPIC, in @try, large frame",
     "89858cfdffff eb00 8b9d88fdffff 8b8d8cfdffff 89ed 89e0 8908 e8fcffffff"},
    {"clang 19 -O2 -fPIC", "89ed 890424 e8fcffffff"},
    {"clang 19 -O2 -fPIC, with arguments", "83c420 89ed 83ec0c 50 e8fcffffff"},
    {"clang 19 -O2 -fPIC, shared tail", "eb05 +5 89ed 890424 e8fcffffff"},
    {"clang 19 -O0 -fno-pic, in @try", "8945e8 eb00 8b4de8 89ed 89e0 8908 e8fcffffff"},
    {"clang 19 -O0 -fno-pic, in @try, large frame",
     "898590fdffff eb00 8b8d90fdffff 89ed 89e0 8908 e8fcffffff"},
    {"clang 22 -O2 -fPIC", "89c6 890424 e8fcffffff"},
    {"clang 22 -O2 -fPIC, with arguments", "83c420 89c6 83ec0c 50 e8fcffffff"},
    {"clang 22 -O2 -fPIC, in @catch", "89c7 890424 e8fcffffff"},
    {"clang 22 -O2 -fPIC, shared tail", "eb05 +5 89c6 890424 e8fcffffff"},
    {"clang 19 -O0, MSVC", "89ed 890424 e800000000"},
    {"clang 19 -O0, MSVC, in @try", "8945d0 eb00 8b4dd0 c745f0ffffffff 89ed 89e0 8908 e800000000"},
    {"clang 19 -O0, MSVC, in @catch", "89c1 89ed 89e0 8908 e800000000"},
    {"clang 19 -O0, MSVC, in @try, large frame",
     "898578fdffff eb00 8b8d78fdffff c745f0ffffffff 89ed 89e0 8908 e800000000"},
    {"clang 19 -O2, MSVC", "83c408 89ed 50 e800000000"},
    {"clang 19 -O2, MSVC, after a function", "89ed 50 e800000000"},
    {"clang 19 -O2, MSVC, in @try", "83c408 c745f0ffffffff 89ed 50 e800000000"},
    {"clang 19 -O2, MSVC, shared tail", "83c408 eb05 +5 89ed 50 e800000000"},
    {"clang 19 -Oz, MSVC", "59 5a 89ed 50 e800000000"},
    {"clang 19 -Oz, MSVC, in @try", "59 5a 834df0ff 89ed 50 e800000000"},
    {"clang 19 -Oz, MSVC, shared tail", "59 5a eb05 +5 89ed 50 e800000000"},
    {"clang 19 -O0, by name, MSVC", "89ed 890424 ff1500000000"},
    {"clang 19 -O0, by name, MSVC, in @try",
     "8945d0 eb00 8b4dd0 c745f0ffffffff 89ed 89e0 8908 a100000000 ffd0"},
    {"clang 19 -O0, by name, MSVC, in @catch", "89c1 89ed 89e0 8908 a100000000 ffd0"},
    {"clang 19 -O0, by name, MSVC, in @try, large frame",
     "898578fdffff eb00 8b8d78fdffff c745f0ffffffff 89ed 89e0 8908 a100000000 ffd0"},
    {"clang 19 -O0 -mstackrealign, MSVC, in @try",
     "89460c eb00 8b4e0c c7462cffffffff 89ed 89e0 8908 e800000000"},
    {"clang 19 -O0 -mstackrealign, MSVC, in @try, large frame",
     "89460c eb00 8b4e0c c78684020000ffffffff 89ed 89e0 8908 e800000000"},
    {"clang 19 -O2 -mstackrealign, MSVC, in @try", "83c408 c7461cffffffff 89ed 50 e800000000"},
    {"clang 19 -O2 -mstackrealign, MSVC, in @try, large frame",
     "83c408 c78674020000ffffffff 89ed 50 e800000000"},
    {"clang 22 -O2, MSVC", "83c408 89c6 50 e800000000"},
    {"clang 22 -O2, MSVC, after a function", "89c6 50 e800000000"},
    {"clang 22 -O2, MSVC, in @try", "83c408 89c6 c745f0ffffffff 50 e800000000"},
    {"clang 22 -O2, MSVC, shared tail", "83c408 eb05 +5 89c6 50 e800000000"},
    {"clang 22 -Oz, MSVC", "59 5a 89c6 50 e800000000"},
    {"clang 22 -Oz, MSVC, in @try", "59 5a 89c6 834df0ff 50 e800000000"},
    {"clang 22 -Oz, MSVC, shared tail", "59 5a eb05 +5 89c6 50 e800000000"},
    {"clang 22 -O2 -mstackrealign, MSVC, in @try", "83c408 89c7 c74618ffffffff 50 e800000000"},
    {"clang 22 -O2 -mstackrealign, MSVC, in @catch", "83c408 89c7 50 e800000000"},
    {"clang 22 -O2 -mstackrealign, MSVC, in @try, large frame",
     "83c408 89c7 c78670020000ffffffff 50 e800000000"},
};

}  // namespace caller_shapes
