// The offsets that the messengers use. Assembly includes this; the headers beside it assert them.
#pragma once

// NOLINTBEGIN(bugprone-macro-parentheses)
#define BATON_WORD __SIZEOF_POINTER__

#define BATON_SMALL_OBJECT_MASK (1 + (BATON_WORD / 8) * 6)

// Three pointers, three longs padded to a word, and two more pointers come first.
#define BATON_CLASS_CACHE_ENTRIES (5 * BATON_WORD + 2 * __SIZEOF_LONG__ + BATON_WORD)
#define BATON_CLASS_CACHE_MASK (BATON_CLASS_CACHE_ENTRIES + BATON_WORD)
#define BATON_CLASS_STATE (BATON_CLASS_CACHE_MASK + 5 * BATON_WORD)

// dispatch/cache_sharing.h
#define BATON_STATE_SHARING BATON_WORD
#define BATON_SHARING_LENDER 0
#define BATON_SHARING_COUNTDOWN BATON_WORD
#define BATON_SHARING_OWN_NAMES (BATON_WORD + 4)
#define BATON_SHARING_NAME_MASK 2047

#define BATON_ENTRY_KEY 0
#define BATON_ENTRY_IMP BATON_WORD
#define BATON_ENTRY_SIZE (2 * BATON_WORD)

// The key of the entry after a cache's last. Its value is the first.
#define BATON_WRAP_KEY 1

#define BATON_SELECTOR_KEY 0
#define BATON_SELECTOR_TYPES BATON_WORD
#define BATON_KEY_NAME_SHIFT (3 + (BATON_WORD / 8) * 19)
// With 32 bits a key has no room for a hash. That is its product with this, with the bytes
// reversed.
#define BATON_KEY_MULTIPLIER 0x13c6ef37

#define BATON_METHOD_IMP 0
#define BATON_METHOD_SELECTOR BATON_WORD

#define BATON_SUPER_RECEIVER 0
#define BATON_SUPER_CLASS BATON_WORD

#define BATON_BLOCK_INVOKE (BATON_WORD + 8)
#define BATON_TRAMPOLINE_SIZE 32
// NOLINTEND(bugprone-macro-parentheses)

// For assembly that is also a part of an asm statement.
#define BATON_AS_TEXT_(...) #__VA_ARGS__
#define BATON_AS_TEXT(...) BATON_AS_TEXT_(__VA_ARGS__)
