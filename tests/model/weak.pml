/* Weak variables against the last release: runtime/lifetime/{weak,weak_record,weak_table}.cpp.
 *
 * MAKING   Two threads make the first weak references to an object at once, and destroy them.
 * DEATH    The owner and a stranger load while a third thread releases. The owner may be parked.
 * REBIAS   The owner takes the record back under a new tag, and loads as the object dies.
 * REUSE    A load is overtaken by a store, the object's death and the record's use for another.
 * COPYING  The same, with a copy of the variable in place of the load.
 *
 * With REPLACING_FIRST the last two replace the object before it dies, and assert that the
 * variable never reads as nil.
 */
#define MAKING 1
#define DEATH 2
#define REBIAS 3
#define REUSE 4
#define COPYING 5
#define OWNER_ENDS false

#include "words.pml"

#define NIL 0
#define LINK 3     /* In an unused record, in place of an object. */
#define IMMORTAL 3 /* In a variable, in place of a record. */
#define IS_RECORD(value) (value == 1 || value == 2)

byte pins[3];
bool is_taken[3], map_locked;

/* What is left to do about record 1, which is A's. */
#define FREEING 1
#define REUSING 2
byte postponed;

/* For the assertions: a bit for each object that a variable has been given. */
byte ever_given[4];

inline take_record(into) { ordered(into = (is_taken[1] -> 2 : 1); is_taken[into] = true) }

inline reuse(which) { store_relaxed(OBJECT_OF(which), LINK); ordered(is_taken[which] = false) }

inline postpone(work) { ordered(assert(!postponed); postponed = work; sweeps = true) }

inline release_record(which) {
  update_quickly(REFERENCES_OF(which), RELEASED);
  assert(done);
  if
  :: COUNT(seen) == 1 ->
     load_relaxed(OBJECT_OF(which), seen);
     assert(seen == NIL);
     step(acquire(); done = pins[which] == 0 || LACKS(PINS_AT_REUSE));
     if
     :: done -> reuse(which)
     :: else -> postpone(REUSING)
     fi
  :: else
  fi
}

/* Leaves the object's record in `record`, or NIL. */
inline find_record(target) {
  load_acquire(ENTRY_OF(target), record);
  if
  :: record -> load_relaxed(OBJECT_OF(record), seen); record = (seen == target -> record : NIL)
  :: else
  fi
}

inline make_record(target) {
  mark_word(WORD_OF(target));
  take_record(record);
  store_relaxed(OBJECT_OF(record), target);
  load_relaxed(WORD_OF(target), seen);
  form = (me == OWNER && FORM(seen) == owner_tag -> owner_tag : SHARED);
  store_release(REFERENCES_OF(record), WORD(form, 2));
  store_release(ENTRY_OF(target), record)
}

/* refer_to() and retain_new_record(), for a thread that holds the object. */
inline refer_to(target) {
  find_record(target);
  if
  :: !record ->
     step(!map_locked || LACKS(MAP_LOCK) -> map_locked = true; acquire(); locks = true);
     find_record(target)
  :: else
  fi;
  if
  :: record -> update_quickly(REFERENCES_OF(record), RETAINED); assert(done)
  :: else -> make_record(target)
  fi;
  if
  :: locks -> step(IS_DRAINED(me) -> map_locked = false; locks = false)
  :: else
  fi
}

inline exchange(variable, value) {
  ordered(dropped = memory[VARIABLE(variable)]; publish(me, VARIABLE(variable), value))
}

inline destroy_weak(variable) {
  load_acquire(VARIABLE(variable), dropped);
  store_relaxed(VARIABLE(variable), NIL)
}

inline copy_weak(destination, source) {
  do
  :: load_acquire(VARIABLE(source), record);
     if
     :: IS_RECORD(record) -> update_quickly(REFERENCES_OF(record), RETAINED)
     :: else -> done = true; break
     fi;
     step(fetch(VARIABLE(source), seen); again = seen != record && !LACKS(SECOND_READING));
     if
     :: !again && done -> break
     :: !again && !done ->
        ordered(pins[record]++);
        step(acquire(); again = NEWEST(VARIABLE(source)) != record);
        step(acquire(); again = again || FORM(NEWEST(REFERENCES_OF(record))) != DYING);
        step(acquire(); again = again || NEWEST(VARIABLE(source)) != record);
        ordered(pins[record]--);
        if
        :: !again -> break
        :: else
        fi
     :: again && done -> release_record(record)
     :: else
     fi
  od;
  assert(done || !REPLACING_FIRST);
  seen = (done && IS_RECORD(record) -> memory[OBJECT_OF(record)] : NIL);
  assert(!seen || ever_given[source] & 1 << seen);
  store_relaxed(VARIABLE(destination), (done -> record : NIL))
}

/* Sequences::add_through(). It has no pin, so it must not outlast the object's memory. */
inline load_as_owner() {
  begin_sequence(REFERENCES_OF(record));
  if
  :: done ->
     in_sequence_test(FORM(seen) == owner_tag);
     step(object = (done && in_sequence -> NEWEST(OBJECT_OF(record)) : NIL); seen = 0);
     pause;
     d_step {
       if
       :: object && in_sequence -> assert(object != LINK); fetch(WORD_OF(object), seen)
       :: else -> done = false
       fi
     };
     in_sequence_test(FORM(seen) == owner_tag);
     end_sequence(WORD_OF(object), RETAINED);
     object = (done -> object : NIL)
  :: else
  fi
}

/* The body of load_slow() while it has the pin. Clears `again` unless the load must start over. */
inline load_pinned(variable) {
  step(acquire(); again = NEWEST(VARIABLE(variable)) != record && !LACKS(SECOND_READING));
  if
  :: !again ->
     load_acquire(OBJECT_OF(record), object);
     load_relaxed(REFERENCES_OF(record), seen);
     if
     :: object && FORM(seen) != DYING ->
        assert(object != LINK);
        update(WORD_OF(object), RETAINED);
        d_step { object = (done -> object : NIL); seen = 0; form = 0 }
     :: else ->
        ordered(swap_if_equal(VARIABLE(variable), record, NIL);
                dropped = (done -> record : NIL); object = NIL; seen = 0)
     fi;
     step(acquire(); again = !object && !dropped && NEWEST(VARIABLE(variable)) != record)
  :: else
  fi
}

/* Leaves the result in `object`, and what the variable last held in `record`. */
inline load_weak(variable) {
  load_acquire(VARIABLE(variable), record);
  if
  :: IS_RECORD(record) -> load_as_owner(); again = !done
  :: else
  fi;
  do
  :: again ->
     step(fetch(VARIABLE(variable), record); again = IS_RECORD(record));
     if
     :: again -> ordered(pins[record]++); load_pinned(variable); ordered(pins[record]--)
     :: else
     fi
  :: !again -> break
  od;
  skip;
  d_step {
    assert(!object || ever_given[variable] & 1 << object);
    assert(object != A || !deallocated);
    assert(object || record == IMMORTAL || !REPLACING_FIRST);
    references = references + (object == A);
    holds = holds + (object == A)
  }
}

inline clear_weak_references() {
  load_acquire(ENTRY_OF(A), record);
  if
  :: LACKS(CLEARING_ORDER) -> store_release(OBJECT_OF(record), NIL)
  :: else -> ordered(swap_if_equal(OBJECT_OF(record), A, NIL); assert(done))
  fi;
  step(acquire(); done = pins[record] == 0 || LACKS(PINS_AT_DEATH));
  if
  :: done ->
     load_relaxed(WORD_OF(A), seen);
     store_relaxed(WORD_OF(A), (seen & ~MARK));
     store_relaxed(ENTRY_OF(A), NIL);
     dropped = record
  :: else
  fi
}

/* free_object() and free_when_unread(). No variable may still lead to the object. */
inline dispose() {
  assert(NEWEST(OBJECT_OF(1)) != A && NEWEST(OBJECT_OF(2)) != A);
  load_relaxed(WORD_OF(A), seen);
  if
  :: seen & MARK -> store_relaxed(ENTRY_OF(A), NIL); postpone(FREEING)
  :: else -> free_object()
  fi
}

/* The loop in postpone(). */
inline sweep() {
  ordered(seen = (pins[1] == 0 -> postponed : 0); postponed = postponed - seen);
  if
  :: seen == FREEING -> dropped = 1; frees = true
  :: seen == REUSING -> reuse(1)
  :: else
  fi
}

/* Each thread follows a script of steps: an action, a variable, and an object or a source. */
mtype = { STORE, LOAD, COPY, DESTROY, RELEASE };
chan script[3] = [4] of { mtype, byte, byte };

inline perform() {
  if
  :: action == STORE ->
     if
     :: target == A || target == B -> refer_to(target)
     :: else -> record = target
     fi;
     ever_given[variable] = ever_given[variable] | 1 << target;
     exchange(variable, record)
  :: action == LOAD -> load_weak(variable)
  :: action == COPY -> copy_weak(variable, target)
  :: action == DESTROY -> destroy_weak(variable)
  :: action == RELEASE && holds ->
     holds--;
     release();
     if
     :: done && seen & MARK -> clear_weak_references(); disposes = true
     :: else -> disposes = done
     fi
  :: action == RELEASE && !holds
  fi
}

inline tidy() {
  d_step {
    action = 0; variable = 0; target = 0; record = 0; object = 0; seen = 0; form = 0; done = false;
    dropped = (IS_RECORD(dropped) -> dropped : NIL)
  }
}

#define OWNERS_PID 5 /* After init, the processors and the scheduler. */
#define OWES_MEMORY (disposes || frees)
#define DROPS_FIRST (dropped && !(LACKS(RELEASE_BEFORE_FREE) && OWES_MEMORY))

/* Promela has no calls, so a step leaves the work that many steps end in to this loop. */
proctype thread(byte me; byte holds) provided (_pid != OWNERS_PID || !parked) {
  mtype action;
  byte variable, target, record, object, seen, form, dropped;
  bool done, again, locks, disposes, frees, sweeps;
  atomic {
    do
    :: if
       :: DROPS_FIRST -> release_record(dropped); dropped = NIL
       :: !DROPS_FIRST && disposes -> dispose(); disposes = false
       :: !DROPS_FIRST && frees -> free_object(); frees = false
       :: !dropped && !OWES_MEMORY && sweeps -> sweeps = false; sweep()
       :: d_step {
            !dropped && !OWES_MEMORY && !sweeps && len(script[me]) > 0 ->
            script[me]?action, variable, target
          };
          perform()
       :: !dropped && !OWES_MEMORY && !sweeps && len(script[me]) == 0 -> break
       fi;
       tidy()
    od;
    skip;
    end_thread()
  }
}

/* Variable 1 refers to A through record 1. */
inline start_with_record() {
  memory[WORD_OF(A)] = MARKED(memory[WORD_OF(A)]);
  memory[REFERENCES_OF(1)] = WORD(seat_tag, 2);
  memory[OBJECT_OF(1)] = A;
  memory[ENTRY_OF(A)] = 1;
  memory[VARIABLE(1)] = 1;
  is_taken[1] = true;
  ever_given[1] = 1 << A
}

#define store(who, variable, target) script[who]!STORE, variable, target
#define load(who, variable) script[who]!LOAD, variable, 0
#define copy(who, variable, source) script[who]!COPY, variable, source
#define destroy(who, variable) script[who]!DESTROY, variable, 0
#define let_go(who) script[who]!RELEASE, 0, 0
#define start(first, second, third) \
  run thread(0, first); run thread(1, second); run thread(2, third)

init {
  atomic {
    memory[WORD_OF(B)] = WORD(SHARED, 1);
    memory[REFERENCES_OF(1)] = WORD(DYING, 0);
    memory[REFERENCES_OF(2)] = WORD(DYING, 0);
#if SCENARIO == MAKING
    give_birth(2);
    store(0, 1, A); let_go(0); destroy(0, 1);
    store(1, 2, A); let_go(1); destroy(1, 2);
    start(1, 1, 0)
#elif SCENARIO == DEATH
    give_birth(1);
    start_with_record();
    load(0, 1); let_go(0);
    load(1, 1); let_go(1);
    let_go(2);
    start(0, 0, 1)
#elif SCENARIO == REBIAS
    give_birth(2);
    start_with_record();
    store(0, 2, A); let_go(0); load(0, 1); let_go(0);
    load(1, 1); let_go(1); let_go(1);
    start(1, 1, 0)
#elif SCENARIO == REUSE
    give_birth(1);
    start_with_record();
    byte loader;
    select(loader : 0 .. 1);
    load(loader, 1); let_go(loader);
    if
    :: store(1 - loader, 1, IMMORTAL); let_go(1 - loader)
    :: !REPLACING_FIRST -> let_go(1 - loader); store(1 - loader, 1, IMMORTAL)
    fi;
    store(1 - loader, 2, B);
    start(loader, 1 - loader, 0)
#elif SCENARIO == COPYING
    give_birth(1);
    start_with_record();
    byte copier, home;
    select(copier : 0 .. 1);
    select(home : 1 .. 2);
    copy(copier, 3, 1);
    store(1 - copier, 1, IMMORTAL); let_go(1 - copier); store(1 - copier, home, B);
    start(copier, 1 - copier, 0)
#endif
  };
  await_the_end(SCENARIO == DEATH);
  assert(!ended[OWNER] || freed || postponed == FREEING)
}
