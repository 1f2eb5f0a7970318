"""The rows of the benchmark, their goals, and the calls that their loops must keep."""

from dataclasses import dataclass, field
from enum import Enum


class Kind(Enum):
    """How a row is measured. The value is the title of its table."""

    ALONE = "One thread, ns"
    THREADED = "With a second thread, ns"
    PROGRAM = "Whole programs, ms"
    MEMORY = "Memory, bytes"
    SCALE = "Scale: time for ten times as many, as a multiple"


@dataclass(frozen=True)
class Row:
    """A speed row's goal is a least speed-up over the peer; any other's is an upper limit."""

    name: str
    # The tables that the row appears in, with its goal in each.
    goals: dict[Kind, float | None]
    # For each function of the workload, patterns for the calls that must be inside a loop.
    loops: dict[str, tuple[str, ...]] = field(default_factory=dict)
    is_baseline: bool = False


SEND = "objc_msgSend"
CLAIM_AND_DROP = ("objc_retainAutoreleasedReturnValue", "objc_release")
PAIR = ("objc_retain", "objc_release")
WEAK_LOAD = ("objc_loadWeakRetained", "objc_release")

# How much faster than the one-atomic baseline retain-release must be beside a second thread.
GOAL_OVER_ONE_ATOMIC = 3.0
# Ten would be linear; the rest allows for the larger run falling out of the processor's caches.
SCALE_LIMIT = 15.0


def speed(name: str, alone: float | None, threaded: float | None, *calls: str) -> Row:
    function = "work_" + name.replace("-", "_")
    return Row(name, {Kind.ALONE: alone, Kind.THREADED: threaded}, {function: calls})


def baseline(name: str, *calls: str) -> Row:
    row = speed(name, None, None, *calls)
    return Row(name, row.goals, row.loops, is_baseline=True)


ROWS = (
    baseline("empty-calls", "baseline_empty_retain", "baseline_empty_release"),
    baseline("one-atomic", "baseline_atomic_retain", "baseline_atomic_release"),
    speed("retain-release", 6, 6, *PAIR),
    speed("getter-return", 3, 3.5, SEND, *CLAIM_AND_DROP),
    speed("factory-return", 2, 3, SEND, *CLAIM_AND_DROP),
    speed(
        "pool-cycle",
        4,
        5,
        "objc_autoreleasePoolPush",
        "objc_retain",
        "objc_autorelease",
        "objc_autoreleasePoolPop",
    ),
    speed("weak-load", None, 4, *WEAK_LOAD),
    speed("weak-store", None, 2, "objc_storeWeak"),
    speed("atomic-property", None, 2.5, SEND, *CLAIM_AND_DROP),
    speed("synchronized", None, 1.5, "objc_sync_enter", "objc_sync_exit"),
    speed("block-copy", None, 3, "objc_retainBlock", "objc_release"),
    speed("send-one", 1, 1, SEND),
    speed("send-many", None, 1.2, SEND),
    speed("tree", None, 3, SEND, "objc_release"),
    Row("retain-shared", {Kind.THREADED: 1.2}, {"work_retain_shared": PAIR}),
    Row("weak-load-two", {Kind.THREADED: 8}, {"work_weak_load": WEAK_LOAD}),
    Row(
        "pipeline",
        {Kind.THREADED: 1},
        {"work_produce": ("objc_alloc(_init)?",), "work_consume": ("objc_release",)},
    ),
    Row("autogsdoc", {Kind.PROGRAM: 1.2}),
    Row("start-up", {Kind.PROGRAM: 1}),
    Row("class-memory", {Kind.MEMORY: 3072}),
    Row("lock-memory", {Kind.MEMORY: 200}),
    Row("association-memory", {Kind.MEMORY: 200}),
    Row("object-overhead", {Kind.MEMORY: 8}),
    Row("cache-memory", {Kind.MEMORY: None}),
    Row("class-scale", {Kind.SCALE: SCALE_LIMIT}),
    Row("selector-scale", {Kind.SCALE: SCALE_LIMIT}),
    Row("weak-scale", {Kind.SCALE: SCALE_LIMIT}),
    Row("pool-scale", {Kind.SCALE: SCALE_LIMIT}),
)

# How many times one operation enters the runtime from the program, as callgrind counts them.
LIBRARY_CALLS = {
    "retain-release": 2,
    "getter-return": 4,
    "factory-return": 6,
    "pool-cycle": 4,
    "weak-load": 2,
    "weak-store": 1,
    "atomic-property": 4,
    "synchronized": 2,
    "block-copy": 5,
    "send-one": 1,
    "send-many": 1,
    "tree": 28,
}

# The other half of the rows that call a method: calls that the method itself must keep.
CALLEES = {
    "_i_Holder__item": ("objc_retainAutoreleaseReturnValue",),
    "_c_Item__item": ("objc_alloc(_init)?", "objc_autoreleaseReturnValue"),
    "_i_Holder__atomicItem": ("objc_getProperty",),
    "_i_Node__parent": ("objc_loadWeakRetained",),
    "_i_Node__setParent_": ("objc_storeWeak",),
}
