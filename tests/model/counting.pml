/* The counting protocol of runtime/lifetime/{owner,counting,weak,weak_table}.cpp, for one object.
 *
 * Its owner and two strangers each hold a reference. In half of the runs the object has a weak
 * reference, which one stranger loads after giving up its own; in the others the sole-reference
 * shortcut applies. The owner's stores pass through a buffer, as on a real processor, and it ends
 * while the others may still be running. The weak record's lock is taken as a plain lock.
 *
 * Checked: no count is lost, the object is deallocated exactly once and only when nobody holds it,
 * nothing touches it afterwards, and no threads deadlock.
 */

/* The values of VARIANT. */
#define COMPLETE 0
#define WITHOUT_BARRIER 1
#define WITHOUT_WAIT 2
#define WITHOUT_WEAK_CHECK 3

/* A count word: its form or owner tag, and its count. */
#define SHARED 0
#define FIRST_TAG 1
#define LAST_TAG 2
#define NO_TAG 3
#define DYING 4
#define WORD(form, count) ((form) * 8 + (count))
#define FORM(w) ((w) / 8)
#define COUNT(w) ((w) % 8)
#define CHANGED(w, by) (COUNT(w) + by == 0 -> WORD(DYING, 0) : w + by)

byte word = WORD(FIRST_TAG, 3);
byte owner_tag = FIRST_TAG; /* OwnerState::tag */
bool busy;                  /* OwnerState::busy */
byte seat_tag = FIRST_TAG;  /* Seat::tag */
byte next_tag = LAST_TAG;
bool seats_locked, record_locked, has_weak, weak_cleared;

/* What is really so, for the assertions. */
byte references = 3;
bool freed;

/* The owner's store buffer. It reads its own newest store. */
mtype = { TO_WORD, TO_BUSY };
chan buffer = [3] of { mtype, byte };
byte buffered_words, newest_word;
#define IS_OWNER (_pid == 1)

inline commit_oldest_store() {
  if
  :: buffer?[TO_WORD, _] -> assert(!freed); buffer?TO_WORD, word; buffered_words--
  :: else -> buffer?TO_BUSY, busy
  fi;
  newest_word = (buffered_words > 0 -> newest_word : 0)
}

/* The skip after each loop is there because a break may not lead into or out of a d_step. */
inline drain_if(wanted) {
  do
  :: wanted && len(buffer) > 0 -> commit_oldest_store()
  :: else -> break
  od;
  skip
}

/* An atomic instruction first empties its own processor's buffer. */
inline fence() { drain_if(IS_OWNER) }
inline lock(held) { d_step { !held -> fence(); held = true } }
inline unlock(held) { d_step { fence(); held = false } }

inline load(into) {
  d_step { assert(!freed); into = (IS_OWNER && buffered_words > 0 -> newest_word : word) }
}

inline store(value) {
  if
  :: atomic { IS_OWNER && nfull(buffer) ->
       newest_word = value; buffer!TO_WORD, newest_word; buffered_words++ }
  :: atomic { !IS_OWNER -> assert(!freed); word = value }
  fi
}

inline compare_and_swap(expected, desired) {
  d_step { fence(); assert(!freed); done = word == expected; word = (done -> desired : word) }
}

/* An OwnerSection: updates the word if `seen` bears the owner's tag and `allowed` holds. */
inline owner_update(allowed, by) {
  if
  :: IS_OWNER ->
     buffer!TO_BUSY, true;
     done = FORM(seen) == owner_tag && allowed;
     if
     :: done -> store(CHANGED(seen, by))
     :: else
     fi;
     buffer!TO_BUSY, false
  :: else -> done = false
  fi
}

inline revoke(tag) {
  do
  :: seat_tag != tag -> break
  :: else ->
     lock(seats_locked);
     if
     :: seat_tag == tag && owner_tag == tag ->
        owner_tag = NO_TAG;
        d_step { drain_if(VARIANT != WITHOUT_BARRIER) }
     :: else
     fi;
     if
     :: seat_tag == tag && (!busy || VARIANT == WITHOUT_WAIT) -> seat_tag = 0
     :: else
     fi;
     unlock(seats_locked)
  od;
  skip
}

/* The owner takes its own word back under a fresh tag, if it has one left. */
inline take_over() {
  revoke(FORM(seen));
  if
  :: IS_OWNER && next_tag == LAST_TAG ->
     lock(seats_locked);
     d_step { seat_tag = next_tag; owner_tag = next_tag; next_tag++ };
     unlock(seats_locked);
     compare_and_swap(seen, WORD(LAST_TAG, COUNT(seen)))
  :: else -> compare_and_swap(seen, WORD(SHARED, COUNT(seen)))
  fi
}

/* update(), for a thread that holds a reference. Leaves the old word in `seen`. */
inline update(amount) {
  do
  :: load(seen);
     assert(FORM(seen) != DYING);
     if
     :: FORM(seen) == SHARED -> compare_and_swap(seen, CHANGED(seen, amount))
     :: else ->
        owner_update(true, amount);
        if
        :: !done -> take_over(); done = false
        :: else
        fi
     fi;
     if
     :: done -> break
     :: else
     fi
  od;
  skip
}

inline add_to_shared(by) {
  d_step { fence(); assert(!freed && FORM(word) == SHARED); seen = word; word = CHANGED(word, by) }
}

inline deallocate() {
  if
  :: has_weak -> lock(record_locked); weak_cleared = true; unlock(record_locked)
  :: else
  fi;
  d_step { fence(); assert(!freed && references == 0); freed = true }
}

inline retain() {
  load(seen);
  owner_update(true, 1);
  if
  :: done
  :: !done && FORM(seen) == SHARED -> add_to_shared(1)
  :: else -> update(1)
  fi;
  d_step { references++; seen = 0; done = false }
}

#define IS_ONLY_REFERENCE (COUNT(seen) == 1 && (!has_weak || VARIANT == WITHOUT_WEAK_CHECK))

inline release() {
  atomic { references--; load(seen) };
  owner_update(COUNT(seen) > 1, -1);
  if
  :: done
  :: !done && IS_ONLY_REFERENCE -> store(WORD(DYING, 0))
  :: !done && !IS_ONLY_REFERENCE && FORM(seen) == SHARED -> add_to_shared(-1)
  :: else -> update(-1)
  fi;
  if
  :: COUNT(seen) == 1 -> deallocate()
  :: else
  fi;
  d_step { seen = 0; done = false }
}

/* load_slow() and attempt_retain(), for a stranger. Leaves `done` true if it got the object. */
inline load_weak() {
  lock(record_locked);
  do
  :: weak_cleared -> break
  :: else ->
     load(seen);
     if
     :: FORM(seen) == DYING -> break
     :: FORM(seen) == SHARED ->
        atomic {
          compare_and_swap(seen, seen + 1);
          if
          :: done -> references++; break
          :: else
          fi
        }
     :: FORM(seen) != DYING && FORM(seen) != SHARED && seat_tag != FORM(seen) ->
        compare_and_swap(seen, WORD(SHARED, COUNT(seen)));
        done = false
     :: else -> unlock(record_locked); revoke(FORM(seen)); lock(record_locked)
     fi
  od;
  skip;
  unlock(record_locked)
}

byte threads_left = 3;

inline finish() { d_step { threads_left--; assert(threads_left > 0 || freed) } }

proctype owner() {
  byte seen;
  bool done;
  retain();
  release();
  release();
  /* retire_this_owner() */
  lock(seats_locked);
  owner_tag = NO_TAG;
  seat_tag = 0;
  unlock(seats_locked);
  finish()
}

proctype borrower() {
  byte seen;
  bool done;
  if
  :: retain(); release()
  :: skip
  fi;
  release();
  finish()
}

proctype watcher() {
  byte seen;
  bool done;
  release();
  if
  :: has_weak -> load_weak()
  :: else
  fi;
  if
  :: done -> release()
  :: else
  fi;
  finish()
}

proctype processor() {
end:
  do
  :: d_step { len(buffer) > 0 -> commit_oldest_store() }
  od
}

init {
  atomic {
    if
    :: has_weak = true
    :: has_weak = false
    fi;
    run owner();
    run borrower();
    run watcher();
    run processor()
  }
}
