# What the language's own constructs call.
baton_behaviour_test(accessors SOURCES accessors.m)
baton_behaviour_test(associations SOURCES associations.m)
baton_behaviour_test(statements SOURCES statements.m)

# Only ELF lets a program override a library's function.
if(NOT WIN32)
  baton_behaviour_test(own_mutation_handler STATIC LEVELS O2 SOURCES own_mutation_handler.m)
endif()
