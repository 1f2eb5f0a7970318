target_sources(baton_objects PRIVATE
  accessors.cpp associations.cpp block_classes.cpp block_methods.cpp block_signature.cpp
  capabilities.cpp class_disposal.cpp collector.cpp hidden_classes.cpp ivar_access.cpp monitors.cpp
  root_classes.m shortcuts.cpp slot_stripe.cpp)
