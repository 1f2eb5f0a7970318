// The rows whose runtime calls are the ones that clang emits for ARC code.
#include "loop.h"
#include "model.h"
#include "workloads.h"

// Keeps an object alive to the end of its scope, although only weak references use it.
#define KEPT __attribute__((objc_precise_lifetime))

void work_getter_return(size_t count) {
  Holder* holder = [[Holder alloc] init];
  @autoreleasepool {
    REPEAT(count) { (void)[holder item]; }
  }
}

void work_factory_return(size_t count) {
  @autoreleasepool {
    REPEAT(count) { (void)[Item item]; }
  }
}

void work_weak_load(size_t count) {
  KEPT Item* item = [[Item alloc] init];
  Holder* holder = [[Holder alloc] init];
  holder->weakItem = item;
  REPEAT(count) {
    Item* loaded = holder->weakItem;
    USE(loaded);
  }
  require(holder->weakItem == item, "a weak reference to a live object loads it");
}

void work_weak_store(size_t count) {
  KEPT Item* first = [[Item alloc] init];
  KEPT Item* second = [[Item alloc] init];
  Holder* holder = [[Holder alloc] init];
  REPEAT(count / 2) {
    holder->weakItem = first;
    holder->weakItem = second;
  }
  require(holder->weakItem == second, "a weak reference holds what was last stored");
}

void work_atomic_property(size_t count) {
  Holder* holder = [[Holder alloc] init];
  @autoreleasepool {
    holder.atomicItem = [Item item];
    REPEAT(count) { (void)holder.atomicItem; }
  }
}

void work_block_copy(size_t count) {
  Item* item = [[Item alloc] init];
  REPEAT(count) {
    void (^copy)(void) = ^{
      [item doNothing];
    };
    USE(copy);
  }
}

void work_tree(size_t count) {
  enum { nodes = 4096 };
  for (size_t trees = count / nodes; trees != 0; --trees) {
    __weak Node* branch;
    @autoreleasepool {
      Node* root = [Node treeOfSize:nodes];
      require([root countLinkedUnder:nil] == nodes, "every node of the tree finds its parent");
      branch = root.left;
    }
    require(branch == nil, "the tree is freed");
  }
}
