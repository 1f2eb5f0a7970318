// Ordinary ARC code: a factory, getters and a tree.
#include "model.h"

@implementation Item

+ (instancetype)item {
  return [[self alloc] init];
}

@end

@implementation Holder {
  Item* _item;
}

- (instancetype)init {
  self = [super init];
  _item = [Item item];
  return self;
}

- (Item*)item {
  return _item;
}

@end

@implementation Node

+ (Node*)treeOfSize:(size_t)size {
  Node* node = [[self alloc] init];
  size_t left_size = size / 2;
  size_t right_size = size - 1 - left_size;
  if (left_size != 0) {
    Node* child = [self treeOfSize:left_size];
    child.parent = node;
    node.left = child;
  }
  if (right_size != 0) {
    Node* child = [self treeOfSize:right_size];
    child.parent = node;
    node.right = child;
  }
  return node;
}

- (size_t)countLinkedUnder:(Node*)parent {
  size_t linked = self.parent == parent ? 1 : 0;
  return linked + [self.left countLinkedUnder:self] + [self.right countLinkedUnder:self];
}

@end
