// The ARC classes that the workloads use. Their code is in its own file, out of the callers' sight.
#pragma once

#include "root.h"

@interface Item : BenchObject
+ (instancetype)item;
@end

@interface Holder : BenchObject {
 @public
  __weak Item* weakItem;
}
@property (atomic, strong) Item* atomicItem;
- (Item*)item;
@end

@interface Node : BenchObject
@property (nonatomic, strong) Node* left;
@property (nonatomic, strong) Node* right;
@property (nonatomic, weak) Node* parent;
// A balanced tree of `size` nodes.
+ (Node*)treeOfSize:(size_t)size;
// Counts the nodes of this subtree whose weak link leads to their real parent.
- (size_t)countLinkedUnder:(Node*)parent;
@end
