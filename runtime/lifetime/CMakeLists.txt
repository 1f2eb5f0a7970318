target_sources(baton_objects PRIVATE
  allocation.cpp block_cache.cpp blocks.cpp counting.cpp disposal.cpp handoff.cpp owner.cpp
  placed_objects.cpp pool.cpp side_tables.cpp thread_life.cpp traits.cpp weak.cpp
  weak_record.cpp weak_table.cpp)
