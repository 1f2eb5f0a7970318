// The values of baton_vector_support: the widest vectors that an argument can be.
#pragma once

#define BATON_VECTORS_SSE 0
#define BATON_VECTORS_AVX 1
#define BATON_VECTORS_AVX512 2
#define BATON_VECTORS_AVX512_UNTRACKED 3  // The processor cannot say whether they are in use.
