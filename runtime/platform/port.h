// The interface of a system's port: it must define all that these headers declare. Only the
// sources of a port include this, and each of them does.
//
// A function that is mistyped fails to compile, by the pragma below. One that is missing fails to
// link, because the headers declare it hidden; the static library waits for that link.
#pragma once

#include "platform/code_pages.h"
#include "platform/inspection.h"
#include "platform/os.h"
#include "platform/pages.h"
#include "platform/reporting.h"
#include "platform/sequences.h"

#pragma clang diagnostic error "-Wmissing-prototypes"
