# make check     builds every example against the shared and the static library, and runs it
# make valgrind  runs them under valgrind
# Build the library first: cargo build --release. Or name an installed one: make INCLUDEDIR=... LIBDIR=...

LIBDIR ?= ../target/release
INCLUDEDIR ?= ../include
BUILD ?= build
STRICT = -O2 -g -Wall -Wextra -Werror -pedantic -I$(INCLUDEDIR)
SHARED = -L$(LIBDIR) -Wl,-rpath,$(abspath $(LIBDIR)) -lboardcount -lpthread -lm
STATIC = $(LIBDIR)/libboardcount.a -lpthread -ldl -lm
VALGRIND = valgrind --quiet --error-exitcode=99 --leak-check=full

NAMES = $(basename $(wildcard *.c *.cpp))
# The engine waits for commands, so it is run by a match, in which it must not lose a game.
PROGRAMS = $(filter-out draughts_engine,$(NAMES))
MATCH = boardcount draughts match --engine "boardcount hub --skill 1" --games 2 --depth 5 --seed 1 --json --engine
HEADERS = $(wildcard *.h $(INCLUDEDIR)/boardcount.*)

# The examples that start the executable find it on the PATH.
export PATH := $(abspath $(LIBDIR)):$(PATH)

all: $(NAMES:%=$(BUILD)/%) $(NAMES:%=$(BUILD)/%-static)

check: all
	@set -e; for name in $(PROGRAMS); do echo "== $$name"; $(BUILD)/$$name; $(BUILD)/$$name-static >/dev/null; done
	$(MATCH) $(BUILD)/draughts_engine | grep -Eq '"wins": ?0,'

valgrind: all
	@set -e; for name in $(PROGRAMS); do echo "== valgrind $$name"; $(VALGRIND) $(BUILD)/$$name >/dev/null; done

$(BUILD)/%: %.c $(HEADERS) | $(BUILD)
	$(CC) -std=c99 $(STRICT) $< -o $@ $(SHARED)

$(BUILD)/%: %.cpp $(HEADERS) | $(BUILD)
	$(CXX) -std=c++11 $(STRICT) $< -o $@ $(SHARED)

$(BUILD)/%-static: %.c $(HEADERS) $(LIBDIR)/libboardcount.a | $(BUILD)
	$(CC) -std=c99 $(STRICT) $< -o $@ $(STATIC)

$(BUILD)/%-static: %.cpp $(HEADERS) $(LIBDIR)/libboardcount.a | $(BUILD)
	$(CXX) -std=c++11 $(STRICT) $< -o $@ $(STATIC)

$(BUILD):
	mkdir -p $@

clean:
	rm -rf $(BUILD)

.PHONY: all check valgrind clean
