# Builds gnustep-base's test programs, each as obj/NAME beside its source. Run it in Tests/base,
# with gnustep-make's environment. Foundation's own harness starts make once for each program and
# parses Foundation.h every time, which takes several times as long.

# These reach other hosts, or listen on more than the loopback address.
network := NSConnection NSFileHandle NSHost NSStream NSURL NSURLConnection NSURLHandle NSURLSession

marked := $(patsubst ./%/TestInfo,%,$(shell find . -mindepth 2 -name TestInfo))
folders := $(filter-out $(network),$(marked))
sources := $(sort $(wildcard $(addsuffix /*.m,$(folders))))
program_of = $(dir $1)obj/$(basename $(notdir $1))

# Tools, bundles and frameworks that the programs launch or load.
fixtures := NSBundle/Resources NSInvocation/Resources NSLock/Helpers NSTask/Helpers

# Some programs read the makefile that the harness would have left, as sample text.
samples := GSXML/GNUmakefile NSTask/GNUmakefile NSXMLParser/GNUmakefile

flags := $(filter-out -MMD -MP -g -O%,$(shell gnustep-config --objc-flags)) -O0 $(OBJCFLAGS) \
  -I$(GNUSTEP_MAKEFILES)/TestFramework -IGenericTests -INSString -I../..
libraries := $(shell gnustep-config --base-libs)

.PHONY: all $(fixtures)
all: programs.txt $(samples) $(fixtures) $(foreach source,$(sources),$(call program_of,$(source)))

programs.txt: $(MAKEFILE_LIST)
	printf '%s\n' $(sources) >$@

$(samples):
	cp $(GNUSTEP_MAKEFILES)/TestFramework/GNUmakefile.in $@

# The SDK's headers are installed anew for each run, so headers.sum stands for them.
Foundation.pch: $(MAKEFILE_LIST) headers.sum
	echo '#import <Foundation/Foundation.h>' >Foundation.pch.h
	$(CC) $(flags) -Xclang -fno-pch-timestamp -x objective-c-header Foundation.pch.h -o $@

GenericTests/generic.o: GenericTests/generic.m
	$(CC) $(flags) -c $< -o $@

$(fixtures):
	$(MAKE) -C $@

# A source that must not see Foundation.h first is built without it: the header tests show that
# each header stands alone, and a macro defined before the imports changes what they declare.
unprecompiled := $(filter headers/%,$(sources)) \
  $(shell awk '/^. *define/ { print FILENAME } /^. *(define|import|include)/ { nextfile }' \
    $(sources))

define program_rule
$(call program_of,$1): $1 Foundation.pch GenericTests/generic.o
	mkdir -p $$(@D)
	$$(CC) $$(flags) -I$(dir $1) $(if $(filter $1,$(unprecompiled)),,-include-pch Foundation.pch) \
	  $$< $$(extra) $$(libraries) -o $$@
endef
$(foreach source,$(sources),$(eval $(call program_rule,$(source))))

framework := $(CURDIR)/NSBundle/Resources/TestFramework.framework/Versions/Current
NSBundle/obj/resources2: | NSBundle/Resources
NSBundle/obj/resources2: private extra += -L$(framework) -Wl,-rpath,$(framework) -lTestFramework
NSBundle/% NSInvocation/%: private extra += GenericTests/generic.o
