# Counts, allocation and disposal.
baton_behaviour_test(counts SOURCES counts.m)
baton_behaviour_test(allocation SOURCES allocation.m)
baton_behaviour_test(cxx_ivars ARC SOURCES cxx_ivars.mm)
baton_behaviour_test(uncounted SOURCES uncounted.m OPTIONS -fconstant-string-class=Text)
