/* Retains, releases and marks on one object, which is born either biased or shared.
 *
 * STRANGERS  Two strangers revoke at once, one of them to set a mark, while the owner counts.
 * ENDING     The owner ends while strangers visit its seat.
 * SIGNAL     A handler counts at any step of the owner's thread, which may also stop for good.
 */
#define STRANGERS 1
#define ENDING 2
#define SIGNAL 3
#define OWNER_ENDS (SCENARIO == ENDING)

#include "words.pml"

bool handling, handled, written, marked;

/* -dealloc must see the mark, and what was written before any release. */
inline release_and_deallocate() {
  release();
  if
  :: done ->
     assert(((seen & MARK) != 0) == marked);
     load_relaxed(IVAR, seen);
     assert(seen == written);
     free_object()
  :: else
  fi
}

/* Makes `retains` retains, and then releases those and the reference that it started with. */
inline count(retains) {
  held = 1;
  do
  :: held <= retains -> retain(); held++
  :: else -> break
  od;
  do
  :: held > 0 -> held--; release_and_deallocate()
  :: else -> break
  od;
  skip
}

#define LOCALS byte seen, form, held; bool done

proctype owner(byte me) provided (!handling && !parked) {
  LOCALS;
  atomic {
    count((SCENARIO != ENDING));
    if
    :: OWNER_ENDS && seat_taken -> retire_this_owner()
    :: else
    fi;
    SCENARIO != SIGNAL || handled;
    end_thread()
  }
}

/* The handler has a reference of its own, so that it changes the count. */
proctype handler(byte me) provided (!parked) {
  LOCALS;
  bool resumes;
  atomic {
    !signals_blocked ->
    handling = true;
    resumes = in_sequence && LACKS(SIGNAL_ABANDONING);
    in_sequence = false;
    count(1);
    handling = false;
    handled = true;
    in_sequence = resumes
  }
}

proctype writer(byte me) {
  LOCALS;
  atomic {
    d_step { written = true; enqueue(IVAR, 1, 0) };
    count((SCENARIO == STRANGERS));
    end_thread()
  }
}

proctype marker(byte me) {
  LOCALS;
  atomic {
#if SCENARIO == STRANGERS
    mark_word(WORD_OF(A));
    d_step { marked = true; seen = 0; done = false };
#endif
    count(0);
    end_thread()
  }
}

init {
  atomic {
    give_birth(3);
    run owner(OWNER);
    run writer(1);
#if SCENARIO == SIGNAL
    ended[2] = true;
    run handler(OWNER)
#else
    run marker(2)
#endif
  };
  await_the_end(SCENARIO == SIGNAL)
}
