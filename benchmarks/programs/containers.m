// Counts boxed keys in a hash table and in a search tree, and passes them through a queue.
#include "../root.h"
#include "program.h"

@interface Number : BenchObject
@property (nonatomic, readonly) uint32_t value;
@end

@implementation Number
+ (instancetype)numberWithValue:(uint32_t)value {
  return [[self alloc] initWithValue:value];
}
- (instancetype)initWithValue:(uint32_t)value {
  if ((self = [super init])) _value = value;
  return self;
}
- (uint32_t)hash {
  return self.value * 2654435761U;
}
- (BOOL)isEqualToNumber:(Number*)other {
  return self.value == other.value;
}
- (int)compare:(Number*)other {
  return (self.value > other.value) - (self.value < other.value);
}
@end

@protocol Map
- (id)objectForKey:(Number*)key;
- (void)setObject:(id)object forKey:(Number*)key;
- (void)enumerate:(void (^)(Number* key, id object))visit;
@end

@interface Entry : BenchObject
@property (nonatomic, strong) Number* key;
@property (nonatomic, strong) id object;
@property (nonatomic, strong) Entry* next;
@end

@implementation Entry
@end

enum { bucket_count = 512 };

@interface HashTable : BenchObject <Map>
@end

@implementation HashTable {
  Entry* _buckets[bucket_count];
}
- (uint32_t)indexForKey:(Number*)key {
  return ([key hash] >> 16) % bucket_count;
}
- (Entry*)entryForKey:(Number*)key {
  for (Entry* entry = _buckets[[self indexForKey:key]]; entry; entry = entry.next) {
    if ([entry.key isEqualToNumber:key]) return entry;
  }
  return nil;
}
- (id)objectForKey:(Number*)key {
  return [self entryForKey:key].object;
}
- (void)setObject:(id)object forKey:(Number*)key {
  Entry* entry = [self entryForKey:key];
  if (!entry) {
    uint32_t index = [self indexForKey:key];
    entry = [[Entry alloc] init];
    entry.key = key;
    entry.next = _buckets[index];
    _buckets[index] = entry;
  }
  entry.object = object;
}
- (void)enumerate:(void (^)(Number*, id))visit {
  for (int i = 0; i < bucket_count; ++i) {
    for (Entry* entry = _buckets[i]; entry; entry = entry.next) visit(entry.key, entry.object);
  }
}
@end

@interface TreeNode : BenchObject
@property (nonatomic, strong) Number* key;
@property (nonatomic, strong) id object;
@property (nonatomic, strong) TreeNode* left;
@property (nonatomic, strong) TreeNode* right;
@end

@implementation TreeNode
- (void)walk:(void (^)(Number*, id))visit {
  [self.left walk:visit];
  visit(self.key, self.object);
  [self.right walk:visit];
}
@end

@interface SearchTree : BenchObject <Map>
@property (nonatomic, strong) TreeNode* root;
@end

@implementation SearchTree
- (id)objectForKey:(Number*)key {
  TreeNode* node = self.root;
  while (node) {
    int order = [key compare:node.key];
    if (order == 0) break;
    node = order < 0 ? node.left : node.right;
  }
  return node.object;
}
- (TreeNode*)insert:(id)object forKey:(Number*)key below:(TreeNode*)node {
  if (!node) {
    node = [[TreeNode alloc] init];
    node.key = key;
  }
  int order = [key compare:node.key];
  if (order < 0) {
    node.left = [self insert:object forKey:key below:node.left];
  } else if (order > 0) {
    node.right = [self insert:object forKey:key below:node.right];
  } else {
    node.object = object;
  }
  return node;
}
- (void)setObject:(id)object forKey:(Number*)key {
  self.root = [self insert:object forKey:key below:self.root];
}
- (void)enumerate:(void (^)(Number*, id))visit {
  [self.root walk:visit];
}
@end

@interface Queue : BenchObject
@property (nonatomic, strong) Entry* first;
@property (nonatomic, strong) Entry* last;
@end

@implementation Queue
- (void)add:(id)object {
  Entry* entry = [[Entry alloc] init];
  entry.object = object;
  if (self.last) {
    self.last.next = entry;
  } else {
    self.first = entry;
  }
  self.last = entry;
}
- (id)take {
  Entry* entry = self.first;
  self.first = entry.next;
  if (!self.first) self.last = nil;
  return entry.object;
}
@end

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
