# Copying blocks and their captures.
baton_behaviour_test(blocks SOURCES blocks.m)
baton_behaviour_test(arc_blocks ARC SOURCES arc_blocks.mm OPTIONS -Wno-arc-retain-cycles)
