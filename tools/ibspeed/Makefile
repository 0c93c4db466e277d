# SPDX-License-Identifier: GPL-2.0-only
# make [O=DIR] [LDFLAGS=-static]		builds ibspeed and ibspeed-lab, here or in DIR
# make install [DESTDIR=DIR] [PREFIX=DIR]	installs them and their man pages
# make clean
#
# A kernel tree gets a copy of this folder, so nothing here needs git or make's built-in rules.

CC ?= cc
CFLAGS ?= -O2 -Wall -Wextra
PREFIX ?= /usr/local

OUT := $(if $(value O),$(value O),.)
UNFIT := \ ' $$ % : ; = | * ? [ ( )
ifneq ($(strip $(word 2,x$(OUT)x) $(foreach char,$(UNFIT),$(findstring $(char),$(OUT)))),)
$(error make cannot build in O=$(OUT): choose a path with no space and none of $(UNFIT))
endif

SHARED := assumptions base card fingerprint firmware idle netlink sysfs uverbs
IBSPEED := ibspeed check device devlink expectation formats lag watch $(SHARED)
LAB := ibspeed-lab lab $(SHARED)

PROGRAMS := $(OUT)/ibspeed $(OUT)/ibspeed-lab
OBJECTS := $(patsubst %,$(OUT)/%.o,$(sort $(IBSPEED) $(LAB)))
SOURCES := $(sort $(wildcard *.c *.h))
FLAGS_FILE := $(OUT)/.ibspeed-flags

# The project has no release numbers, and a tarball or a kernel tree has none of its commits.
VERSION = $(shell cat $(SOURCES) | sha256sum | cut -c1-12)

all: $(PROGRAMS)

$(OUT)/ibspeed: $(IBSPEED:%=$(OUT)/%.o)
$(OUT)/ibspeed-lab: $(LAB:%=$(OUT)/%.o)
$(PROGRAMS):
	$(CC) $(CFLAGS) $(LDFLAGS) -o '$@' $(^:%='%')

# _GNU_SOURCE is empty, as kselftest's CFLAGS define it.
$(OBJECTS): $(OUT)/%.o: %.c $(filter %.h,$(SOURCES)) Makefile $(FLAGS_FILE)
	$(CC) -D_GNU_SOURCE= $(DEFINES) $(CPPFLAGS) $(CFLAGS) -c -o '$@' $<

$(OUT)/base.o: DEFINES = -DIBSPEED_VERSION='"$(VERSION)"'
$(OUT)/base.o: $(SOURCES)

# Or LDFLAGS=-static would do nothing after an earlier build.
$(FLAGS_FILE): export FLAGS = $(CC) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS)
$(FLAGS_FILE): FORCE
	@mkdir -p '$(OUT)'
	@printf '%s\n' "$$FLAGS" | cmp -s - '$@' || printf '%s\n' "$$FLAGS" >'$@'

install: export ROOT = $(DESTDIR)$(PREFIX)
install: all
	install -D '$(OUT)/ibspeed' "$$ROOT/bin/ibspeed"
	install -D '$(OUT)/ibspeed-lab' "$$ROOT/sbin/ibspeed-lab"
	install -Dm 644 ibspeed.1 "$$ROOT/share/man/man1/ibspeed.1"
	install -Dm 644 ibspeed-lab.8 "$$ROOT/share/man/man8/ibspeed-lab.8"

clean:
	rm -f $(patsubst %,'%',$(PROGRAMS) $(OBJECTS) $(FLAGS_FILE))

.PHONY: all install clean FORCE
