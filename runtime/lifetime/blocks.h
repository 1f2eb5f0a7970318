// The classes of blocks, and the end of a heap block.
#pragma once

#include "abi/class.h"

// Compiled blocks name these as their classes; language/block_classes.cpp links them in.
extern "C" {
OBJC_PUBLIC extern objc_class _NSConcreteStackBlock;
OBJC_PUBLIC extern objc_class _NSConcreteGlobalBlock;
OBJC_PUBLIC extern objc_class _NSConcreteMallocBlock;
OBJC_PUBLIC extern objc_class _NSConcreteAutoBlock;
OBJC_PUBLIC extern objc_class _NSConcreteFinalizingBlock;
}

namespace baton {

// After its last release; it stands in for -dealloc.
void destroy_block(id block, SEL);
// The same, while options.watch_lifetimes is set.
void destroy_watched_block(id block, SEL);

}  // namespace baton
