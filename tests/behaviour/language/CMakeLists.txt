# What the language's own constructs call.
baton_behaviour_test(accessors SOURCES accessors.m)
baton_behaviour_test(owned_properties SOURCES owned_properties.m)
baton_behaviour_test(associations SOURCES associations.m)
baton_behaviour_test(copying SOURCES copying.m)
baton_behaviour_test(statements SOURCES statements.m)

if(WIN32)
  baton_skipped_test(own_mutation_handler "only ELF lets a program override a library's function")
else()
  baton_behaviour_test(own_mutation_handler STATIC LEVELS O2 SOURCES own_mutation_handler.m)
endif()
