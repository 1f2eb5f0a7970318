# What exists only because another runtime has it. Nothing else in the runtime calls these.
target_sources(baton_objects PRIVATE
  capabilities.cpp class_duplicates.cpp class_enumeration.cpp collector.cpp gcc_classes.cpp
  ivar_layouts.cpp message_shortcuts.cpp)
