"""check_posix_only.py NM COMPILER LIBRARY SOURCE...: lists what of Linux a build names, and fails.

It reads the library's imports and strings, and what its sources and their headers include.
"""

import re
import subprocess
import sys
from pathlib import Path

RUNTIME = Path(__file__).resolve().parents[2] / "runtime"
POSIX_HEADERS = """ctype.h dlfcn.h errno.h fcntl.h limits.h math.h poll.h pthread.h sched.h
    semaphore.h setjmp.h signal.h stdio.h stdlib.h string.h strings.h sys/mman.h sys/resource.h
    sys/stat.h time.h unistd.h""".split()
# Those of the C++ library have no suffix.
OTHER_HEADERS = r"[a-z_]+|(objc|tsl)/.*|(atomic_ops|cet|cpuid|cxxabi|link|unwind)\.h"
OTHER_IMPORTS = "|".join(
    [
        # What every ELF system has, and what POSIX.1-2024 adds.
        "dl_iterate_phdr|dladdr|mkostemp|pipe2",
        # What compilers and their start files call.
        "_Z.*|_Unwind_.*|_ITM_.*|__cxa_.*|__g(cc|xx)_personality_v0|__gmon_start__|__tls_get_addr",
        "bcmp|__stack_chk_fail|__[a-z]+_chk",
        # Optional, and so weak.
        "issetugid|__(sanitizer|asan|tsan)_.*",
        # What glibc's headers make of errno, pthread_atfork and SIGRTMIN.
        "__errno_location|__register_atfork|__libc_current_sigrtmin",
    ]
)


def foreign_imports(nm: str, compiler: str, library: str) -> list[str]:
    listing = [nm, "--dynamic", "--undefined-only", "--format=just-symbols", library]
    names = [name.split("@")[0] for name in subprocess.check_output(listing, text=True).split()]
    assert "malloc" in names, names
    # Strictly conforming headers declare nothing but POSIX.
    program = [f"#include <{header}>" for header in POSIX_HEADERS]
    program += [
        f"__typeof__({name})* use_{name};" for name in names if not re.fullmatch(OTHER_IMPORTS, name)
    ]
    flags = "-std=c17 -D_XOPEN_SOURCE=700 -fsyntax-only -fno-spell-checking -ferror-limit=0 -xc -"
    command = [compiler, *flags.split()]
    done = subprocess.run(
        command, input="\n".join(program), stderr=subprocess.PIPE, text=True, check=False
    )
    undeclared = re.findall(r"undeclared identifier '(\w+)'", done.stderr)
    assert undeclared or done.returncode == 0, done.stderr
    return undeclared


def foreign_includes(sources: list[Path]) -> list[str]:
    found = []
    # The list grows as headers are met.
    for source in sources:
        for bracket, name in re.findall(r'^#include ([<"])(.*)[>"]', source.read_text(), re.M):
            if bracket == '"':
                own = [(folder / name).resolve() for folder in (source.parent, RUNTIME)]
                sources += [path for path in own if path.exists() and path not in sources]
            elif name not in POSIX_HEADERS and not re.fullmatch(OTHER_HEADERS, name):
                found.append(f"<{name}> in {source.name}")
    return found + [f"linux/{path.name}" for path in sources if path.parent.name == "linux"]


def main(nm: str, compiler: str, library: str, *sources: str) -> int:
    paths = re.findall(rb"\0(/(?:proc|sys)/[ -~]*)", Path(library).read_bytes())
    findings = {
        "imports": foreign_imports(nm, compiler, library),
        "paths": [path.decode() for path in paths],
        "sources": foreign_includes([Path(source).resolve() for source in sources]),
    }
    for kind, names in findings.items():
        print(f"{kind} beyond POSIX:", ", ".join(names) or "none")
    return any(findings.values())


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
