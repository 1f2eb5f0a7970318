target_sources(baton_objects PRIVATE
  accessors.cpp associations.cpp block_classes.cpp block_methods.cpp block_signature.cpp
  class_disposal.cpp fast_enumeration.cpp hidden_classes.cpp ivar_access.cpp monitors.cpp
  property_claim.cpp root_classes.m reference_stripe.cpp)
