// The Objective-C work behind each row, as plain functions for the C++ harness.
#pragma once

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

// Each does its row's work `count` times. driver/rows.py lists the calls that its loop must keep.
void work_empty_calls(size_t count);
void work_near_calls(size_t count);
void work_one_atomic(size_t count);
void work_retain_release(size_t count);
void work_getter_return(size_t count);
void work_factory_return(size_t count);
void work_pool_cycle(size_t count);
void work_weak_load(size_t count);
void work_weak_store(size_t count);
void work_atomic_property(size_t count);
void work_synchronized(size_t count);
void work_block_copy(size_t count);
void work_send_one(size_t count);
void work_send_many(size_t count);
void work_tree(size_t count);

// Two threads run these at once.
void work_retain_shared(size_t count);
void work_produce(size_t count);
void work_consume(size_t count);

// Every `count` above is a multiple of this: the nodes of a tree, and a whole number of passes
// over send-many's sends.
enum { work_unit = 16384 };

// Makes the classes and objects that outlive a batch. Call it once, before any work.
void prepare_shared_object(void);
void prepare_many_classes(void);
void prepare_selectors(void);

// Each adds `count` things to the process and leaves them there. `slots` has room for `count`
// pointers; the functions that take it as const expect the objects of add_objects() in it.
void add_classes(void** slots, size_t count);
void add_selectors(void** slots, size_t count);
void add_objects(void** slots, size_t count);
void add_plain_blocks(void** slots, size_t count);
void add_locks(void* const* slots, size_t count);
void add_associations(void* const* slots, size_t count);

// These leave nothing behind.
void release_objects(void* const* slots, size_t count);
void cycle_weak_references(void** slots, size_t count);
void cycle_pool_entries(void** slots, size_t count);

#ifdef __cplusplus
}
#endif
