# make install       the executable, the libraries, the headers, a pkg-config file and a CMake package, for ELF systems
# make uninstall     removes them
# make               only builds them, so that `sudo make install` need not run cargo
# make checkerboard  the engine for CheckerBoard, in target/release
# make web           the npm package in target/npm, and the page in target/web
# make dist          the downloads, in target/dist
# Settings for installing: PREFIX, DESTDIR, and the folders below.

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
DATADIR ?= $(PREFIX)/share
CARGO ?= cargo
CARGO_TARGET_DIR ?= target
BUILT ?= $(CARGO_TARGET_DIR)/release
# What runs an executable that was built for another CPU.
EMULATOR ?=

VERSION := $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
# The ABI only grows, so this number stays when the version changes.
SONAME = libboardcount.so.0
SHARED = libboardcount.so.$(VERSION)
# What the static library needs wherever it is linked in. build.rs gives the reason for nodelete.
SYSTEM_LIBS = -lpthread -ldl -lm -Wl,-z,nodelete

absolute = $(if $(filter /%,$(firstword $(1))),$(1),$(error $(1) is not an absolute path))
bin = $(DESTDIR)$(call absolute,$(BINDIR))
lib = $(DESTDIR)$(call absolute,$(LIBDIR))
inc = $(DESTDIR)$(call absolute,$(INCLUDEDIR))
data = $(DESTDIR)$(call absolute,$(DATADIR))
FILL = sed -e 's|@VERSION@|$(VERSION)|' -e 's|@SONAME@|$(SONAME)|' -e 's|@SYSTEM_LIBS@|$(SYSTEM_LIBS)|' \
	-e 's|@LIBDIR@|$(LIBDIR)|' -e 's|@INCLUDEDIR@|$(INCLUDEDIR)|'

all: $(BUILT)/$(SHARED) $(BUILT)/boardcount

$(BUILT)/libboardcount.a $(BUILT)/boardcount &: Cargo.toml Cargo.lock build.rs $(shell find src -type f)
	$(CARGO) build --release --locked --target-dir "$(CARGO_TARGET_DIR)"

# cargo's own shared library has no SONAME, so that programs can use it where it was built. This is the same code,
# linked again from the static library.
$(BUILT)/$(SHARED): $(BUILT)/libboardcount.a packaging/exports.map
	$(CC) -shared $(LDFLAGS) -o $@ -Wl,-soname,$(SONAME),--version-script=packaging/exports.map \
		-Wl,--gc-sections,--strip-debug,--no-undefined,-z,relro,-z,now,-z,noexecstack \
		-Wl,--whole-archive $< -Wl,--no-whole-archive $(SYSTEM_LIBS)

# The headers, and the files with which pkg-config and CMake find them.
install-headers:
	install -d "$(inc)" "$(lib)/pkgconfig" "$(lib)/cmake/boardcount"
	install -m 644 include/boardcount.h include/boardcount.hpp "$(inc)"
	$(FILL) packaging/boardcount.pc.in | install -m 644 /dev/stdin "$(lib)/pkgconfig/boardcount.pc"
	for name in boardcount-config.cmake boardcount-config-version.cmake; do \
		$(FILL) packaging/$$name.in | install -m 644 /dev/stdin "$(lib)/cmake/boardcount/$$name" || exit; done

install: all install-headers
	install -d "$(bin)"
	install -m 755 $(BUILT)/boardcount "$(bin)"
	install -m 644 $(BUILT)/libboardcount.a "$(lib)"
	install -m 755 $(BUILT)/$(SHARED) "$(lib)"
	ln -sf $(SHARED) "$(lib)/$(SONAME)"
	ln -sf $(SONAME) "$(lib)/libboardcount.so"
	$(call completions,bash,bash-completion/completions/boardcount)
	$(call completions,zsh,zsh/site-functions/_boardcount)
	$(call completions,fish,fish/vendor_completions.d/boardcount.fish)

completions = $(EMULATOR) $(BUILT)/boardcount completions $(1) | install -D -m 644 /dev/stdin "$(data)/$(2)"

uninstall:
	rm -f "$(bin)/boardcount" "$(inc)/boardcount.h" "$(inc)/boardcount.hpp" "$(lib)/pkgconfig/boardcount.pc" \
		"$(lib)/libboardcount.a" "$(lib)/libboardcount.so" "$(lib)/$(SONAME)" "$(lib)/$(SHARED)" \
		"$(data)/bash-completion/completions/boardcount" "$(data)/zsh/site-functions/_boardcount" \
		"$(data)/fish/vendor_completions.d/boardcount.fish"
	rm -rf "$(lib)/cmake/boardcount"

checkerboard:
	$(CARGO) build --release --locked --package boardcount --package boardcount-checkerboard

web:
	packaging/npm
	cd web && npm ci --no-audit --no-fund --loglevel=error && npm run build

dist:
	rm -rf target/dist
	packaging/dist

.PHONY: all install install-headers uninstall checkerboard web dist
