# Weak references, alone and together with the other things that an object can have.
baton_behaviour_test(weak SOURCES weak.m)
baton_behaviour_test(object_state SOURCES object_state.m)
