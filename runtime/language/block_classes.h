// Makes blocks objects: their classes descend from _NSBlock, to which a Foundation adds methods.
#pragma once

namespace baton {

// Locks: none held.
void register_block_classes();

}  // namespace baton
