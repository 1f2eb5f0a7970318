// A map that is a binary tree, not balanced.
#pragma once

#include "../../root.h"
#include "map.h"

@class TreeNode;

@interface SearchTree : BenchObject <Map>
@property (nonatomic, strong) TreeNode* root;
@end
