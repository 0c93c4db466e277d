# SPDX-License-Identifier: GPL-2.0-only
# This builds in tools/testing/selftests/rdma, where "make selftests" and an export put it.

IBSPEED := ../../../ibspeed
CFLAGS += -Wall -O2 -I$(IBSPEED) $(KHDR_INCLUDES)

TEST_GEN_PROGS := core_clock port_speed_abi
HELPERS := $(filter-out $(TEST_GEN_PROGS),$(basename $(wildcard *.c)))
TEST_GEN_FILES := $(HELPERS) ibspeed ibspeed-lab
TEST_FILES := lib $(wildcard *lib.sh)
TEST_PROGS := $(filter-out $(TEST_FILES),$(sort $(wildcard *.sh)))
LOCAL_HDRS += $(wildcard *.h) $(IBSPEED)/uverbs.h
EXTRA_CLEAN = $(OUTPUT)/ibspeed-objects

include ../lib.mk

$(TEST_GEN_PROGS) $(OUTPUT)/port_reader $(OUTPUT)/query_loop: $(IBSPEED)/uverbs.c

$(OUTPUT)/ibspeed-lab: $(OUTPUT)/ibspeed ;
$(OUTPUT)/ibspeed: $(wildcard $(IBSPEED)/*.[ch])
	$(MAKE) -C $(IBSPEED) CC="$(CC)" O=$(OUTPUT)/ibspeed-objects
	cp $(addprefix $(OUTPUT)/ibspeed-objects/,ibspeed ibspeed-lab) $(OUTPUT)
