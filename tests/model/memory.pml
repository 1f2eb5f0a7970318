/* Memory for three threads, which reorders as the orders in the C++ source allow.
 *
 * A store waits in its thread's buffer, where later loads and later relaxed stores may pass it. A
 * relaxed load may give what its place held at the thread's last acquire. A variable that is only
 * used with sequential consistency is an ordinary one here, inside ordered().
 *
 * Each operation is for the thread `me`.
 */

/* A test removes one step by defining WITHOUT_<step> as 1. */
#define LACKS(step) (WITHOUT_##step)

/* A thread's body is one atomic sequence, so that its private steps make no states. It pauses
 * before each access to what is shared, and there anything else may happen. */
chan turn = [0] of { bit };
#define pause turn?_
#define step(action) pause; d_step { action }

proctype scheduler() {
  do
  :: turn!0
  od
}

/* The places. Objects, records and variables are numbered from 1. Only A ever dies. */
#define A 1
#define B 2
#define WORD_OF(object) ((object) * 4 - 4)
#define IVAR 1 /* Of A. */
#define REFERENCES_OF(record) ((record) * 4 - 2)
#define OBJECT_OF(record) ((record) * 4 - 1)
#define ENTRY_OF(object) ((object) + 7)
#define VARIABLE(number) ((number) + 9)
byte memory[13];

bool freed;
#define touch(at) assert((at) > IVAR || !freed)

/* Three entries a thread, the oldest first: a place plus one, a release bit and a value. */
short buffer[9];
#define QUEUED(thread, i) buffer[(thread) * 3 + (i)]
#define PLACE(entry) ((entry) / 256 - 1)
#define IS_RELEASE(entry) ((entry) & 128)
#define VALUE(entry) ((entry) & 127)
#define HOLDS(i, at) (PLACE(QUEUED(me, i)) == (at))
#define IS_BUFFERED(at) (HOLDS(0, at) || HOLDS(1, at) || HOLDS(2, at))
#define IS_DRAINED(thread) (QUEUED(thread, 0) == 0)
#define NEWEST(at) \
  (HOLDS(2, at) -> VALUE(QUEUED(me, 2)) : \
  (HOLDS(1, at) -> VALUE(QUEUED(me, 1)) : (HOLDS(0, at) -> VALUE(QUEUED(me, 0)) : memory[at])))

/* For each thread, a byte for each of the first four places: an old value plus one, or 0. No
 * relaxed load looks at a count, so the low three bits of a count word are not kept. */
int stale[3];
bool ended[3];
#define STALE(thread, at) ((at) < 4 -> stale[thread] >> (at) * 8 & 127 : 0)
#define forget(thread, at) stale[thread] = stale[thread] & ~((at) < 4 -> 127 << (at) * 8 : 0)
#define fall_behind(thread) \
  stale[thread] = stale[thread] | (ended[thread] || STALE(thread, place) -> 0 : lost << place * 8)
#define KEPT(value) (place % 2 -> value : (value) & ~7)

hidden byte place, slot, lost;

inline publish(thread, at, value) {
  place = at;
  touch(place);
  lost = KEPT(memory[place]) + 1;
  memory[place] = value;
  if
  :: place < 4 && lost != KEPT(memory[place]) + 1 ->
     fall_behind((thread + 1) % 3);
     fall_behind((thread + 2) % 3)
  :: else
  fi;
  forget(thread, place)
}

#define acquire() stale[me] = 0

/* Load and acquire, inside a d_step. */
inline fetch(at, into) { place = at; touch(place); acquire(); into = NEWEST(place) }

inline load_acquire(at, into) { step(fetch(at, into)) }

inline load_relaxed(at, into) {
  pause;
  if
  :: d_step { place = at; touch(place); forget(me, place); into = NEWEST(place) }
  :: d_step { STALE(me, at) && !IS_BUFFERED(at) -> touch(at); into = STALE(me, at) - 1 }
  fi
}

#define HAS_ROOM (QUEUED(me, 2) == 0)

inline enqueue(at, value, is_release) {
  slot = (IS_DRAINED(me) -> 0 : (QUEUED(me, 1) == 0 -> 1 : 2));
  QUEUED(me, slot) = (at + 1) * 256 + is_release * 128 + (value)
}

inline store_relaxed(at, value) { step(HAS_ROOM -> enqueue(at, value, 0)) }
inline store_release(at, value) { step(HAS_ROOM -> enqueue(at, value, 1)) }

/* One indivisible step that releases and acquires, and that no store or load passes. */
#define ordered(action) step(IS_DRAINED(me) -> acquire(); action)

inline swap_if_equal(at, expected, desired) {
  touch(at);
  done = memory[at] == expected;
  if
  :: done -> publish(me, at, desired)
  :: else
  fi
}

inline commit(i) {
  publish(me, PLACE(QUEUED(me, i)), VALUE(QUEUED(me, i)));
  QUEUED(me, 0) = QUEUED(me, (i > 0 -> 0 : 1));
  QUEUED(me, 1) = QUEUED(me, (i > 1 -> 1 : 2));
  QUEUED(me, 2) = 0
}

#define MAY_PASS(i, j) (!IS_RELEASE(QUEUED(me, i)) && !HOLDS(j, PLACE(QUEUED(me, i))))

proctype processor(byte me) {
  do
  :: d_step { !IS_DRAINED(me) -> commit(0) }
  :: d_step { QUEUED(me, 1) && MAY_PASS(1, 0) -> commit(1) }
  :: d_step { QUEUED(me, 2) && MAY_PASS(2, 0) && MAY_PASS(2, 1) -> commit(2) }
  od
}
