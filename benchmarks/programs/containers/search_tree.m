#include "search_tree.h"

#include "number.h"
#include "tree_node.h"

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
