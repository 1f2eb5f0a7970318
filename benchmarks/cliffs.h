// The cliffs: patterns just beside the other rows on which a runtime can be many times slower or
// larger. Each runs once in a process, and measures itself.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

// Each returns the nanoseconds of one operation.
double time_introspected_sends(void);
double time_overlapping_sends(void);
double time_overridden_autorelease(void);
double time_forwarded_sends(void);
double time_sends_in_initialize(void);
double time_class_lookup_beside_readers(void);
double time_leaf_swizzle(void);
double time_contended_monitor(void);
double time_held_monitors(void);
double time_weak_referents(void);
double time_throw_and_catch(void);

// Each returns by how much `bytes_in_use` grew.
double bytes_of_worst_cache(double (*bytes_in_use)(void));
double bytes_of_failed_questions(double (*bytes_in_use)(void));
double bytes_of_idle_threads(double (*bytes_in_use)(void));
double bytes_of_inherited_sends(double (*bytes_in_use)(void));

#ifdef __cplusplus
}
#endif
