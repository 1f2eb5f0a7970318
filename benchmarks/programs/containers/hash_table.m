#include "hash_table.h"

#include "entry.h"
#include "number.h"

enum { bucket_count = 512 };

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
