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
    CLIFF = "Cliffs, ns"
    CLIFF_MEMORY = "Cliffs, bytes"
    HEAP = "Tracking and heap snapshots"


class Column(Enum):
    """Which binary runs on which runtime."""

    PEER = "peer"  # The plain binary on libobjc2, or on another Baton.
    BATON = "baton"  # The same binary on Baton.
    PLUGIN = "plugin"  # One compiled with the plugin, on Baton.
    PEER_PLUGIN = "peer_plugin"  # If the peer is another Baton: with its plugin, and on it.


BYTE_KINDS = (Kind.MEMORY, Kind.CLIFF_MEMORY)


@dataclass(frozen=True)
class Row:
    """A speed row's goal is a least speed-up over the peer; any other's is an upper limit."""

    name: str
    # The tables that the row appears in, with its goal in each.
    goals: dict[Kind, float | None]
    # For each function of the workload, patterns for the calls that must be inside a loop.
    loops: dict[str, tuple[str, ...]] = field(default_factory=dict)
    plugin_goal: float | None = None
    is_baseline: bool = False
    # Whether the upper limit is whatever the peer measures.
    is_limited_by_peer: bool = False


SEND = "objc_msgSend"
CLAIM_AND_DROP = ("objc_retainAutoreleasedReturnValue", "objc_release")
PAIR = ("objc_retain", "objc_release")
WEAK_LOAD = ("objc_loadWeakRetained", "objc_release")

# Ten would be linear; the rest allows for the larger run falling out of the processor's caches.
SCALE_LIMIT = 15.0


def speed(
    name: str, goal: float, plugin_goal: float | None, *calls: str, alone: bool = False
) -> Row:
    goals: dict[Kind, float | None] = {Kind.ALONE: 1} if alone else {}
    return Row(name, {**goals, Kind.THREADED: goal}, {work_of(name): calls}, plugin_goal)


def baseline(name: str, *calls: str) -> Row:
    goals: dict[Kind, float | None] = {Kind.ALONE: None, Kind.THREADED: None}
    return Row(name, goals, {work_of(name): calls}, is_baseline=True)


def work_of(name: str) -> str:
    return "work_" + name.replace("-", "_")


def cliff(name: str, kind: Kind = Kind.CLIFF, limit: float | None = None) -> Row:
    return Row(name, {kind: limit}, is_limited_by_peer=limit is None)


PLAIN_PROGRAMS = ("containers", "interpreter", "scheduler", "signals")
FOUNDATION_PROGRAMS = ("orders", "routes")
ARC_PROGRAMS = (*PLAIN_PROGRAMS, *FOUNDATION_PROGRAMS)
# It is worked out from the ARC programs' figures.
MEAN_OF_PROGRAMS = Row("Geometric mean", {Kind.PROGRAM: 2}, plugin_goal=5)
POOL = ("objc_autoreleasePoolPush", "objc_autoreleasePoolPop")

ROWS = (
    baseline("empty-calls", "baseline_empty_retain", "baseline_empty_release"),
    baseline("near-calls", "baseline_near_retain", "baseline_near_release"),
    baseline("one-atomic", "baseline_atomic_retain", "baseline_atomic_release"),
    speed("retain-release", 2.6, 5, *PAIR, alone=True),
    speed("getter-return", 2, 5, SEND, *CLAIM_AND_DROP, alone=True),
    speed("factory-return", 3, 5, SEND, *CLAIM_AND_DROP, alone=True),
    speed("pool-cycle", 5, 10, *POOL, "objc_retain", "objc_autorelease", alone=True),
    speed("weak-load", 2.8, 4.5, *WEAK_LOAD),
    speed("weak-store", 2, None, "objc_storeWeak"),
    speed("atomic-property", 2.4, 4, SEND, *CLAIM_AND_DROP),
    speed("synchronized", 1.5, None, "objc_sync_enter", "objc_sync_exit"),
    speed("block-copy", 2.4, 3, "objc_retainBlock", "objc_release"),
    speed("send-one", 1.7, 3, SEND, alone=True),
    speed("send-many", 1.2, None, SEND),
    speed("tree", 2, 4, SEND, "objc_release"),
    Row("retain-shared", {Kind.THREADED: 1.2}, {"work_retain_shared": PAIR}),
    Row("weak-load-two", {Kind.THREADED: 8}, {"work_weak_load": WEAK_LOAD}),
    Row(
        "pipeline",
        {Kind.THREADED: 1},
        {"work_produce": ("objc_alloc(_init)?",), "work_consume": ("objc_release",)},
    ),
    *(Row(name, {Kind.PROGRAM: None}) for name in ARC_PROGRAMS),
    Row("scheduler-twin", {Kind.PROGRAM: None}),
    Row("autogsdoc", {Kind.PROGRAM: 1.2}, plugin_goal=1.3),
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
    cliff("cliff-introspected"),
    cliff("cliff-overlapping"),
    cliff("cliff-autorelease"),
    cliff("cliff-forwarded"),
    cliff("cliff-initialize"),
    cliff("cliff-class-lookup"),
    cliff("cliff-swizzle", limit=1_000),
    cliff("cliff-contended"),
    cliff("cliff-held"),
    cliff("cliff-weak"),
    cliff("cliff-throw"),
    cliff("cliff-worst-cache", Kind.CLIFF_MEMORY),
    cliff("cliff-failed-responds", Kind.CLIFF_MEMORY, 2_000_000),
    cliff("cliff-idle-threads", Kind.CLIFF_MEMORY, 50_000_000),
    cliff("cliff-inherited", Kind.CLIFF_MEMORY),
    Row("tracked-autogsdoc", {Kind.HEAP: 2}),
    Row("snapshot-time", {Kind.HEAP: 5_000}),
    Row("snapshot-memory", {Kind.HEAP: 200}),
    Row("snapshot-file", {Kind.HEAP: 200}),
    Row("snapshot-scale", {Kind.HEAP: SCALE_LIMIT}),
)

# The other half of the rows that call a method: calls that the method itself must keep.
CALLEES = {
    "_i_Holder__item": ("objc_retainAutoreleaseReturnValue",),
    "_c_Item__item": ("objc_alloc(_init)?", "objc_autoreleaseReturnValue"),
    "_i_Holder__atomicItem": ("objc_getProperty",),
    "_i_Node__parent": ("objc_loadWeakRetained",),
    "_i_Node__setParent_": ("objc_storeWeak",),
}
