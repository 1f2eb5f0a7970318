# Compiles our sources and links the SDK's libraries. scripts/sdk runs it in build/foundation, once
# upstream's Foundation is built there.

sdk := $(patsubst %/,%,$(dir $(lastword $(MAKEFILE_LIST))))
base := upstream/base-$(flavour)
warnings := -Wall -Wextra -Wconversion -Werror
link = $(CC) -shared -fuse-ld=lld -pthread -Wl,-soname,$(soname) '-Wl,-rpath,$$ORIGIN' \
  -Wl,--as-needed -Lruntime/lib -o $@

.DELETE_ON_ERROR:
.PHONY: libraries force

# A file that holds this variable's value, and is touched when that changes.
%.value: force
	@mkdir -p $(@D)
	@echo '$(value_to_keep)' | cmp -s - $@ || echo '$(value_to_keep)' >$@

# libdispatch

dispatch_sources := $(filter-out %/getprogname.c %/generic_win_stubs.c, \
  $(wildcard $(addprefix dispatch/source/src/,*.c *.cpp event/*.c shims/*.c)))
dispatch_objects := $(dispatch_sources:dispatch/source/src/%=dispatch/objects/%.o) \
  $(patsubst $(sdk)/dispatch/%,dispatch/ours/%.o,$(wildcard $(sdk)/dispatch/*.c))
dispatch_flags := -O2 -fPIC -fblocks -fno-exceptions -fvisibility=hidden -DNDEBUG \
  -DHAVE_CONFIG_H -D_GNU_SOURCE=1 -DDISPATCH_USE_DTRACE=0 -Ddispatch_EXPORTS \
  $(addprefix -isystem dispatch/source,/ /src /private /src/BlocksRuntime) -I$(sdk)/dispatch

dispatch/objects/%.o: dispatch/source/src/% dispatch/flags.value
	@mkdir -p $(@D)
	$(CC) $(dispatch_flags) -w -MD -MP -c $< -o $@
dispatch/ours/%.o: $(sdk)/dispatch/% dispatch/flags.value
	@mkdir -p $(@D)
	$(CC) $(dispatch_flags) $(warnings) -isystem runtime/include -MD -MP -c $< -o $@
dispatch/flags.value: value_to_keep = $(CC) $(dispatch_flags)

dispatch/libdispatch.so: soname := libdispatch.so
dispatch/libdispatch.so: $(dispatch_objects)
	$(link) $^ -lobjc

# Core Foundation. Its run loop and its other classes are ours, in foundation/.

corebase_sources := $(filter-out %/CFRunLoop.c,$(wildcard corebase/source/Source/*.c)) \
  $(addprefix corebase/source/Source/,CFBundle.m NSCFInputStream.m NSCFLocale.m \
    NSCFOutputStream.m NSCFTimeZone.m)
corebase_objects := $(sort $(corebase_sources:corebase/source/Source/%=corebase/objects/%.o))
corebase_flags := -O2 -fPIC -fno-strict-aliasing -w $(lenient) $(language_flags) -fno-objc-arc \
  -DBUILDING_SELF -DHAVE_LIBOBJC2=1 \
  -Icorebase/source/Headers -Iupstream/base/Headers -Iupstream/scaffold/include \
  $(shell pkg-config --cflags icu-i18n)

corebase/objects/%.o: corebase/source/Source/% corebase/flags.value
	@mkdir -p $(@D)
	$(CC) $(corebase_flags) -MD -MP -c $< -o $@
corebase/flags.value: value_to_keep = $(CC) $(corebase_flags)

# Our sources are compiled with ARC, against the SDK's headers and then upstream's private ones. A
# line "// Flags: ..." in a source adds flags.

sources_in = $(sort $(wildcard $(foreach suffix,c m,$(addprefix $(sdk)/,$(1:=/*.$(suffix))))))
objects_of = $(1:$(sdk)/%=$(flavour)/objects/%.o)
our_flags := -O2 -fPIC $(warnings) -Wno-unused-parameter -Wno-unused-command-line-argument \
  $(language_flags) $(plugin:%=-fpass-plugin=%) -D_GNU_SOURCE \
  -I$(sdk) $(addprefix -isystem ,include runtime/include $(base)/Source $(base)/Headers) \
  $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(modules) libcurl))

$(flavour)/objects/%.o: $(sdk)/% $(flavour)/flags.value $(plugin)
	@mkdir -p $(@D)
	$(CC) $(our_flags) $(shell sed -n 's,^// Flags:,,p' $<) -MD -MP -c $< -o $@
$(flavour)/flags.value: value_to_keep = $(CC) $(our_flags)

# Foundation. A source of ours takes the place of upstream's of the same name. Ours come last, so
# that our categories win.

our_objects := $(call objects_of,$(call sources_in,foundation/* darwin))
upstream_objects := $(filter-out $(addprefix %/,$(notdir $(our_objects))), \
  $(sort $(wildcard $(addprefix $(base)/Source/,obj/*.obj/*.o obj/*.obj/*/*.o */obj/*.obj/*.o))))
foundation_file := $(notdir $(wildcard $(base)/files/lib/libgnustep-base.so.*.*.*))
foundation := $(flavour)/lib/$(foundation_file)
foundation_objects := $(upstream_objects) $(corebase_objects) $(our_objects)

$(flavour)/late_functions.h: $(foundation_objects) $(flavour)/objects.value
	nm --undefined-only $(foundation_objects) | \
	  sed -nE '/ gnutls_free$$/d; s/.* ((curl|gnutls)_.*)/FROM_\2(\1)/p' | sort -u >$@

late_libraries := $(call objects_of,$(sdk)/linking/late_libraries.c)
$(late_libraries): $(flavour)/late_functions.h
$(late_libraries): private our_flags += -isystem $(flavour)

$(foundation): soname := $(basename $(foundation_file))
$(foundation): $(foundation_objects) $(late_libraries) dispatch/libdispatch.so
	@mkdir -p $(@D)
	$(link) -Wl,--no-undefined $^ -lobjc $(shell pkg-config --libs $(modules)) -lm
$(flavour)/objects.value: value_to_keep = $(our_objects) $(xctest_objects)

# The classes of its objects are in Foundation, which a C program must therefore load too.
$(flavour)/lib/libdispatch.so: soname := libdispatch.so
$(flavour)/lib/libdispatch.so: $(dispatch_objects) $(foundation)
	$(link) -Wl,--no-as-needed $(dispatch_objects) $(foundation) -lobjc

libraries: $(foundation) $(flavour)/lib/libdispatch.so

# XCTest

xctest_objects := $(call objects_of,$(call sources_in,xctest))

$(flavour)/lib/libXCTest.so: soname := libXCTest.so
$(flavour)/lib/libXCTest.so: $(xctest_objects) $(flavour)/objects.value $(foundation)
	$(link) -Wl,--no-undefined $(xctest_objects) $(foundation) -lobjc dispatch/libdispatch.so -lm

libraries: $(if $(xctest_objects),$(flavour)/lib/libXCTest.so)

-include $(patsubst %.o,%.d,$(dispatch_objects) $(corebase_objects) $(our_objects) $(xctest_objects))
