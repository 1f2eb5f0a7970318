# Builds each program here in each variant, and runs it. Call it from an empty folder:
#   make -f tests/foundation/Makefile CC=P/bin/baton-cc [run]
# The programs run with an empty environment, but for ENVIRONMENT.

here := $(dir $(lastword $(MAKEFILE_LIST)))
harness := $(here)../behaviour/support
sources := $(notdir $(wildcard $(here)*.m $(here)*.mm))
headers := $(here)support/witness.h $(harness)/check.h

variants := O0 O2 asan
O0_flags := -O0
O2_flags := -O2
asan_flags := -O1 -gline-tables-only -fsanitize=address
# Blocks leave the parameters that they do not use unnamed, and methods are cast to IMP.
flags := -Wall -Wextra -Wconversion -Werror -Wno-c23-extensions -Wno-unused-parameter \
  -Wno-cast-function-type-mismatch -I$(harness)

programs := $(foreach variant,$(variants),$(addprefix $(variant)/,$(basename $(sources))))
dumps := $(patsubst %.m,O0/%.ast,$(filter %.m,$(sources)))

.PHONY: run programs block-methods
.SECONDARY:
.DELETE_ON_ERROR:
run: $(programs:=.run) block-methods
programs: $(programs)

variant_cc = $(CC) $(flags) $($(@D)_flags)

%/witness.pch: $(headers)
	mkdir -p $(@D)
	$(variant_cc) -x objective-c-header $< -o $@

%/witness.o: $(here)support/witness.m %/witness.pch
	$(variant_cc) -include-pch $*/witness.pch -c $< -o $@

%.o: $(harness)/%.c $(headers)
	$(CC) $(flags) -c $< -o $@

define variant_rules
$1/%: $(here)%.m $1/witness.o check.o threads.o
	$$(variant_cc) -include-pch $1/witness.pch $$^ -o $$@
$1/%: $(here)%.mm $1/witness.o check.o threads.o
	$$(variant_cc) $$^ -o $$@
endef
$(foreach variant,$(variants),$(eval $(call variant_rules,$(variant))))

# Foundation leaks by design. The time limit ends a deadlock.
%.run: %
	cd $(@D) && result=$$(timeout 300 env -i NSZombieEnabled=NO ASAN_OPTIONS=detect_leaks=0 \
	  $(ENVIRONMENT) ./$(<F)) && echo "$<: $$result"

O0/%.ast: $(here)%.m O0/witness.pch
	$(variant_cc) -include-pch O0/witness.pch -fsyntax-only -Xclang -ast-dump $< >$@

Foundation.ast: $(headers)
	$(CC) $(flags) -fsyntax-only -Xclang -ast-dump -include $< -x objective-c /dev/null >$@

block-methods: Foundation.ast $(dumps)
	$(here)check_block_methods.py $^
