"""Mends dispatch_main() and the quality-of-service classes."""

from rewriting import Tree


def apply(tree: Tree) -> None:
    # To end the main thread would unwind the callers and drain their pools. It gives up the main
    # queue as it would at its end, and then sleeps.
    tree.replace(
        "src/queue.c",
        r"\bpthread_exit\(NULL\)",
        "_libdispatch_tsd_cleanup(&__dispatch_tsd), _dispatch_sigsuspend()",
    )
    # On Linux some classes are traded for others, and the user-initiated one, by a slip, for the
    # background.
    tree.replace("src/*.c", r"!HAVE_PTHREAD_WORKQUEUE_QOS(?=\s+if \(qos == )", "0", count=2)
