/* Count words, sequences and revocation: runtime/lifetime/{owner,counting}.cpp.
 *
 * Thread 0 is the only one with a seat. The caller has the locals `me`, `seen`, `form` and `done`.
 */
#include "memory.pml"

#define OWNER 0

/* A count word: its form or owner tag, one mark, and its count. */
#define SHARED 0
#define FIRST_TAG 1
#define LAST_TAG 2
#define NO_TAG 3
#define DYING 4
#define MARK 8
#define WORD(form, count) ((form) * 16 + (count))
#define FORM(w) ((w) / 16)
#define COUNT(w) ((w) % 8)
#define GIVEN_TO(form, w) WORD(form, (w) % 16)
#define RETAINED(w) ((w) + 1)
#define RELEASED(w) (COUNT(w) == 1 -> GIVEN_TO(DYING, (w) - 1) : (w) - 1)
#define MARKED(w) ((w) | MARK)

byte owner_tag = NO_TAG; /* ThreadState::tag */
byte seat_tag, visitors;
bool seat_taken, has_tag_left, signals_blocked;
bool in_sequence; /* Clearing this abandons the sequence. */

/* What is really so, for the assertions. */
byte references; /* To A. */
bool deallocated, owner_gone, parked;

/* A sequence that is preempted has changed nothing, so it is one that declines at once. */
inline begin_sequence(at) {
  if
  :: me == OWNER && seat_taken -> step(in_sequence = true; fetch(at, seen); done = true)
  :: done = false
  fi
}

inline in_sequence_test(condition) {
  step(done = done && in_sequence && (condition); seen = (done -> seen : 0))
}

/* The store is a release, as all are on x86. */
inline end_sequence(at, change) {
  pause;
  d_step {
    HAS_ROOM ->
    done = done && in_sequence;
    in_sequence = false;
    if
    :: done -> enqueue(at, change(seen), 1)
    :: else -> seen = 0
    fi
  }
}

/* owner_retain(), or owner_release() and owner_release_last() as one. */
inline owner_update(at, change) {
  begin_sequence(at);
  if
  :: done -> in_sequence_test(FORM(seen) == owner_tag); end_sequence(at, change)
  :: else
  fi
}

/* It interrupts the owner's processor, and needs nothing of the owner's thread. */
inline process_barrier() {
  pause;
  d_step {
    (IS_DRAINED(OWNER) || LACKS(DRAINING)) && !(LACKS(INDEPENDENCE) && in_sequence) ->
    in_sequence = in_sequence && LACKS(ABANDONING)
  }
}

#define take_tag(tag) owner_tag = (owner_tag == tag && !LACKS(WITHDRAWAL) -> NO_TAG : owner_tag)

/* The visit takes several steps only where the owner may end. */
inline withdraw(tag) {
  if
  :: OWNER_ENDS ->
     ordered(visitors++);
     pause;
     if
     :: seat_taken -> step(assert(!owner_gone); take_tag(tag))
     :: else
     fi;
     step(visitors--)
  :: else -> ordered(take_tag(tag))
  fi
}

/* Leaves a tag or SHARED in `form`. A penalty may stand in the way of a new tag at any time. */
inline birth_tag() {
  pause;
  if
  :: d_step { owner_tag != NO_TAG -> form = owner_tag }
  :: d_step { owner_tag == NO_TAG -> form = SHARED }
  :: d_step {
       owner_tag == NO_TAG && has_tag_left && IS_DRAINED(me) ->
       signals_blocked = true; has_tag_left = false; seat_tag = LAST_TAG
     };
     ordered(owner_tag = LAST_TAG; signals_blocked = false; form = LAST_TAG)
  fi
}

/* Leaves in `form` what a word with the tag is to have instead. */
inline revoke(tag) {
  if
  :: me == OWNER && seat_taken -> birth_tag()
  :: else ->
     pause;
     if
     :: seat_tag == tag ->
        withdraw(tag);
        process_barrier();
        ordered(seat_tag = (seat_tag == tag -> 0 : seat_tag); form = SHARED)
     :: d_step { seat_tag != tag -> acquire(); form = SHARED }
     fi
  fi
}

inline retire_this_owner() {
  ordered(owner_tag = NO_TAG; has_tag_left = false);
  ordered(seat_tag = 0);
  step(seat_taken = false);
  step(visitors == 0 || LACKS(VISITORS) -> owner_gone = true)
}

/* Leaves the old word in `seen`, and `done` false if that is dying. The skip after a loop is there
 * because a break may not lead into a d_step. */
inline update(at, change) {
  do
  :: step(fetch(at, seen); form = FORM(seen); done = false);
     if
     :: me == OWNER && form != SHARED && form != DYING -> pause
     :: else
     fi;
     if
     :: form == DYING -> break
     :: form == SHARED || (me == OWNER && form == owner_tag) ||
        (LACKS(REVOKING_TO_MARK) && form != DYING && change(0) == MARK)
     :: else -> revoke(FORM(seen))
     fi;
     ordered(swap_if_equal(at, seen, change(GIVEN_TO(form, seen))); form = 0;
             seen = (done -> seen : 0));
     if
     :: done -> break
     :: else
     fi
  od;
  skip
}

/* As retain_record() and release_record() do. */
inline update_quickly(at, change) {
  owner_update(at, change);
  if
  :: !done -> update(at, change)
  :: else
  fi
}

/* The addition does not acquire. */
inline update_counted(at, change, is_release) {
  owner_update(at, change);
  if
  :: !done ->
     load_relaxed(at, seen);
     if
     :: FORM(seen) == SHARED ->
        seen = 0;
        pause;
        d_step {
          (is_release -> IS_DRAINED(me) : !IS_BUFFERED(at)) ->
          seen = memory[at];
          assert(FORM(seen) == SHARED);
          publish(me, at, change(seen));
          done = false
        }
     :: else -> seen = 0; update(at, change); assert(done)
     fi
  :: else
  fi
}

inline retain() {
  update_counted(WORD_OF(A), RETAINED, false);
  d_step { assert(!deallocated); references++; seen = 0; done = false }
}

/* Leaves `done` true if it was the last release, and the old word in `seen`. */
inline release() {
  references--;
  update_counted(WORD_OF(A), RELEASED, !LACKS(RELEASE_ORDER));
  if
  :: COUNT(seen) == 1 && !done ->
     /* finish_shared_release() */
     d_step { stale[me] = (LACKS(ACQUIRE_ORDER) -> stale[me] : 0) };
     store_relaxed(WORD_OF(A), RELEASED(seen))
  :: else
  fi;
  d_step {
    done = COUNT(seen) == 1;
    assert(!done || (references == 0 && !deallocated));
    deallocated = deallocated || done;
    seen = (done -> seen : 0)
  }
}

inline mark_word(at) {
  load_relaxed(at, seen);
  if
  :: !(seen & MARK) -> update(at, MARKED)
  :: else
  fi
}

/* Whoever gets the memory next is ordered after this thread. */
inline free_object() { ordered(assert(deallocated && !freed); freed = true) }

inline give_birth(count) {
  if
  :: owner_tag = FIRST_TAG; seat_tag = FIRST_TAG; seat_taken = true; has_tag_left = true
  :: skip /* Without sequences. */
  fi;
  references = count;
  memory[WORD_OF(A)] = WORD(seat_tag, count);
  run processor(0);
  run processor(1);
  run processor(2);
  run scheduler()
}

inline end_thread() { d_step { ended[me] = true; acquire() } }

/* May stop the owner's thread for good, at any step or after its last. Then waits until nothing can
 * move. */
inline await_the_end(may_park) {
  atomic { may_park || timeout -> parked = may_park };
  timeout;
  assert(ended[1] && ended[2] && (ended[OWNER] -> deallocated : parked))
}
