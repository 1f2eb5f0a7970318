target_sources(baton_objects PRIVATE
  address_map.cpp allocation.cpp block_variables.cpp blocks.cpp cell_cache.cpp counting.cpp
  disposal.cpp foreign_blocks.cpp handoff.cpp heap_copy.cpp ownable.cpp owner.cpp
  placed_objects.cpp pool.cpp side_tables.cpp thread_life.cpp traits.cpp uncounted.cpp weak.cpp
  weak_record.cpp weak_table.cpp withdrawal.cpp worker_pools.cpp)
