# What the language's own constructs call.
baton_behaviour_test(accessors SOURCES accessors.m)
baton_behaviour_test(associations SOURCES associations.m)
baton_behaviour_test(statements SOURCES statements.m)
