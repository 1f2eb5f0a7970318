# Run make with the SDK's bin folder first in PATH.
GNUSTEP_MAKEFILES := $(shell gnustep-config --variable=GNUSTEP_MAKEFILES)
include $(GNUSTEP_MAKEFILES)/common.make

GS_WITH_ARC = 1
TOOL_NAME = words
words_OBJC_FILES = words.m

include $(GNUSTEP_MAKEFILES)/tool.make
