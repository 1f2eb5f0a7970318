#include "tree_node.h"

#include "number.h"

@implementation TreeNode
- (void)walk:(void (^)(Number*, id))visit {
  [self.left walk:visit];
  visit(self.key, self.object);
  [self.right walk:visit];
}
@end
