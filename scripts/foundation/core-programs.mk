# Builds gnustep-corebase's test programs, each as obj/NAME beside its source. Run it in Tests, with
# gnustep-make's environment.

# These contradict Apple's documentation. The first expects strings to compare back to front. The
# others expect the main run loop to finish, although it serves the main queue.
mistaken := CFPropertyList/openstep.m CFRunLoop/source.m CFRunLoop/timers.m

sources := $(filter-out $(mistaken),$(sort $(wildcard */*.m)))
flags := $(filter-out -MMD -MP -g -O%,$(shell gnustep-config --objc-flags)) -O0 $(OBJCFLAGS) \
  -I$(GNUSTEP_MAKEFILES)/TestFramework
libraries := $(shell gnustep-config --base-libs)

.PHONY: all
all: programs.txt $(foreach source,$(sources),$(dir $(source))obj/$(basename $(notdir $(source))))

programs.txt: $(MAKEFILE_LIST)
	printf '%s\n' $(sources) >$@

define program_rule
$1obj/%: $1%.m headers.sum
	mkdir -p $$(@D)
	$$(CC) $$(flags) $$< $$(libraries) -o $$@
endef
$(foreach folder,$(sort $(dir $(sources))),$(eval $(call program_rule,$(folder))))
