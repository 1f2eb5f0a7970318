# Counts, allocation and disposal.
baton_behaviour_test(counts SOURCES counts.m)
baton_behaviour_test(allocation SOURCES allocation.m)
baton_behaviour_test(cxx_ivars ARC SOURCES cxx_ivars.mm)
baton_behaviour_test(uncounted SOURCES uncounted.m OPTIONS -fconstant-string-class=Text)
baton_behaviour_test(dying_returns SOURCES dying_returns.m)
baton_behaviour_test(missed_handoffs ARC SOURCES missed_handoffs.m OPTIONS -fno-optimize-sibling-calls)
