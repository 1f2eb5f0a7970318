target_sources(baton_objects PRIVATE
  class_names.cpp class_pairs.cpp class_state.cpp class_table.cpp ivars.cpp literals.cpp method_types.cpp methods.cpp
  objects.cpp properties.cpp protocol_members.cpp protocols.cpp)
