# Inspecting and making classes, protocols and properties, and objects with methods of their own.
baton_behaviour_test(classes SOURCES classes.m OPTIONS -Wno-deprecated-declarations)
baton_behaviour_test(class_names SOURCES class_names.m OPTIONS -Wno-deprecated-declarations)
baton_behaviour_test(protocols SOURCES protocols.m)
baton_behaviour_test(hidden_classes SOURCES hidden_classes.m)
