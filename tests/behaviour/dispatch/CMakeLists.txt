# Finding methods: changes to them, hooks, slots and +initialize.
baton_behaviour_test(methods SOURCES methods.m)
baton_behaviour_test(lookup_hooks SOURCES hooks.m OPTIONS -Wno-deprecated-declarations)
baton_behaviour_test(initialize SOURCES initialize.m)
baton_behaviour_test(autorelease_overrides SOURCES autorelease_overrides.m
                     OPTIONS -Wno-deprecated-declarations)
baton_behaviour_test(shared_caches SOURCES shared_caches.m OPTIONS -Wno-deprecated-declarations)
