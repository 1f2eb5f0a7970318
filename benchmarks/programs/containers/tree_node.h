// A node of a search tree.
#pragma once

#include "../../root.h"

@class Number;

@interface TreeNode : BenchObject
@property (nonatomic, strong) Number* key;
@property (nonatomic, strong) id object;
@property (nonatomic, strong) TreeNode* left;
@property (nonatomic, strong) TreeNode* right;
- (void)walk:(void (^)(Number*, id))visit;
@end
