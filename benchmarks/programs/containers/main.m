// Counts boxed keys in a hash table and in a search tree, and passes them through a queue.
#include "../program.h"
#include "hash_table.h"
#include "number.h"
#include "queue.h"
#include "search_tree.h"

enum { rounds = 12, keys_in_round = 4000, key_limit = 1000 };

static uint64_t tally(id<Map> map, Queue* keys) {
  for (Number* key = [keys take]; key; key = [keys take]) {
    Number* count = [map objectForKey:key];
    [map setObject:[Number numberWithValue:count.value + 1] forKey:key];
  }
  __block uint64_t sum = 0;
  [map enumerate:^(Number* key, Number* count) {
    sum += (uint64_t)key.value * count.value;
  }];
  return sum;
}

int main(void) {
  uint64_t seed = 1;
  for (int round = 0; round < rounds; ++round) {
    @autoreleasepool {
      Queue* for_table = [[Queue alloc] init];
      Queue* for_tree = [[Queue alloc] init];
      uint64_t sum = 0;
      for (int i = 0; i < keys_in_round; ++i) {
        Number* key = [Number numberWithValue:next_random(&seed, key_limit)];
        [for_table add:key];
        [for_tree add:key];
        sum += key.value;
      }
      expect_equal("the table's sum", tally([[HashTable alloc] init], for_table), sum);
      expect_equal("the tree's sum", tally([[SearchTree alloc] init], for_tree), sum);
    }
  }
  return 0;
}
