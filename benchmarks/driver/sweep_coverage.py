"""Checks that every exported function is in the sweep, or is left out for a stated reason."""

from fnmatch import fnmatchcase
from pathlib import Path

from process import BenchError, run
from sweep_server import Case

LEFT_OUT = {
    "data": """
        *_OBJC_CLASS_* ._OBJC_REF_CLASS_* __objc_class_name_* __objc_ivar_offset_* _NSConcrete*Block
        _ZTV* __objc_id_type_info baton_debugger_info objc_method_cache_version""",
    "a hook, which is data": """
        __objc_msg_forward[23] _dispatch_*_NSAutoReleasePool _objc_load_callback _objc_lookup_class
        _objc_class_for_boxing_foreign_exception _objc_selector_type_mismatch* _objc_weak_load
        _objc_unexpected_exception objc_proxy_lookup""",
    "called once for a program, an image or a class": """
        __objc_exec_class __objc_load class_pose_as class_registerAlias_np objc_test_capability
        objc_create_block_classes_as_subclasses_of objc_openFastPaths_np
        objc_getBatonVersion_np objc_registerSmallObjectClass_np
        objc_setDeveloperMode_np objc_setEnumerationMutationHandler objc_setExceptionPreprocessor
        objc_setUncaughtExceptionHandler objc_set_apple_compatible_objcxx_exceptions""",
    "from Apple's runtime: libobjc2 has nothing to compare it with": """
        _objc_flush_caches _objc_msgForward* class_[gs]et*IvarLayout objc_duplicateClass
        objc_enumerateClasses objc_msgSend_fp2ret objc_setExceptionMatcher objc_setForwardHandler
        objc_setHook_* object_setInstanceVariableWithStrongDefault sel_isMapped""",
    "ends the program, or serves debugging": """
        objc_enumerationMutation objc_terminate _objc_autoreleasePoolPrint objc_copyImageNames
        objc_copyClassNamesForImage objc_writeHeapSnapshot_np""",
    "the personality of another ABI or language, which the unwinder calls": """
        __gnu_objc_personality_v0 __gnustep_objcxx_personality_v0""",
    "does nothing": """
        objc_registerTracingHook objc_collect
        objc_collecting*nabled objc_*ThreadWithCollector objc_startCollectorThread objc_clear_stack
        objc_finalizeOnMainThread objc_is_finalized objc_set_collection_*""",
    "only code for the garbage collector calls it": """
        objc_assign_* objc_atomicCompareAndSwap* objc_read_weak objc_memmove_collectable
        objc_allocate_object""",
}
# Clang calls these only on processors that return large or x87 values in a special way.
NOT_ALWAYS_IMPORTED = {"objc_msgSend_stret", "objc_msgSend_fpret"}


def check_coverage(cases: list[Case], exports_file: Path, binary: Path) -> None:
    lines = exports_file.read_text().splitlines()
    exports = {line for line in lines if line and not line.startswith("#")}
    timed = {function for case in cases for function in case.functions}
    imported = set(run(["nm", "--dynamic", "--undefined-only", binary]).split())
    left_out: set[str] = set()
    faults = []
    for pattern in " ".join(LEFT_OUT.values()).split():
        matches = {name for name in exports if fnmatchcase(name, pattern)}
        if not matches:
            faults.append(f"{pattern} is left out, but is not exported")
        left_out |= matches
    faults += [f"{name} has no case, and is not left out" for name in exports - timed - left_out]
    faults += [f"{name} has a case, but is left out" for name in timed & left_out]
    faults += [f"{name} has a case, but is not exported" for name in timed - exports]
    faults += [
        f"{name} has a case, but nothing calls it"
        for name in timed - imported - NOT_ALWAYS_IMPORTED
    ]
    if faults:
        heading = f"the sweep does not match {exports_file.name}; see {Path(__file__).name}:"
        raise BenchError("\n  ".join([heading, *sorted(faults)]))
