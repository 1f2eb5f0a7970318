# Autorelease pools. Each kind of NSAutoreleasePool needs a process of its own.
baton_behaviour_test(pools SOURCES pools.m)
baton_behaviour_test(foundation_pools SOURCES foundation_pools.m)
