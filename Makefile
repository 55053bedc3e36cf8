# make            build/hangbot and build/libhangman.a
# make test       the unit and end-to-end tests
# make install    under PREFIX, and DESTDIR
# make deb        a Debian package, in build/
# This installs no system package: scripts/run and scripts/test do.

BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
DATADIR ?= $(PREFIX)/share
UNITDIR ?= $(PREFIX)/lib/systemd/system

VERSION := $(shell sed -n 's/.*HM_VERSION "\(.*\)"/\1/p' core/hangman.h)

PACKAGES := libutf8proc libmicrohttpd sqlite3 libcjson nettle hogweed libedit libcurl libstrophe
SOURCES := $(wildcard db/*.c server/*.c server/*/*.c server/*/*/*.c)

# PostgreSQL is built in if libpq is there, with pipeline mode. POSTGRES=no leaves it out.
POSTGRES ?= $(shell $(PKG_CONFIG) --atleast-version=14 libpq && echo yes)
ifeq ($(POSTGRES),yes)
PACKAGES += libpq
FEATURES := -DHAVE_LIBPQ
else
SOURCES := $(filter-out db/postgres%,$(SOURCES))
endif

WARNINGS := -Wall -Wextra -Wpedantic -Wconversion -Wformat=2 -Wstrict-prototypes \
	-Wmissing-prototypes -Wvla -Wundef -Wwrite-strings $(if $(WERROR),-Werror)
INCLUDES := $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(PACKAGES)))
LANGUAGE := -std=c17 -D_GNU_SOURCE $(FEATURES) -iquote . $(INCLUDES)
# Fortifying needs the optimiser, and hides calls from the sanitizers.
FORTIFY := $(if $(filter -O1 -O2 -O3 -Os,$(CFLAGS)),$(if $(filter -fsanitize%,$(CFLAGS)),,\
	-U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=2))
HARDENING := -fPIE -fno-plt -fstack-protector-strong -fstack-clash-protection $(FORTIFY)
ALL_CFLAGS = $(LANGUAGE) $(WARNINGS) $(HARDENING) -pthread $(CPPFLAGS) $(CFLAGS)
LIBS = $(shell $(PKG_CONFIG) --libs $(PACKAGES)) -lwslay -lm $(LDLIBS)
LINK = $(CC) $(ALL_CFLAGS) -pie -Wl,-z,relro,-z,now,-z,noexecstack $(LDFLAGS)

objects = $(patsubst %.c,$(BUILD)/%.o,$(sort $(1)))
CORE := $(call objects,$(wildcard core/*.c core/*/*.c))
MAIN := $(BUILD)/server/cli/main.o
SERVER := $(filter-out $(MAIN),$(call objects,$(SOURCES)))
UNIT_SUPPORT := $(call objects,$(wildcard tests/unit/support/*.c))
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/*.c))
FUZZERS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/fuzz/*.c))
BENCHMARKS := $(patsubst %.c,$(BUILD)/%,$(wildcard scripts/benchmarks/*.c))
CATALOGUES := $(patsubst %.po,$(BUILD)/%.mo,$(wildcard data/*/*.po))

QUIET = $(if $(V),,@echo '  $(1) $@';)

.PHONY: all install deb test unit-test e2e-test fuzzers benchmarks clean \
	compiler-flags FORCE
.SECONDARY:
.DELETE_ON_ERROR:

all: $(BUILD)/hangbot $(BUILD)/libhangman.a

$(BUILD)/libhangman.a: $(CORE)
	$(call QUIET,AR)rm -f $@ && $(AR) rcs $@ $^

$(BUILD)/hangbot: $(MAIN) $(SERVER) $(BUILD)/libhangman.a | $(BUILD)/grammars.checked
	$(call QUIET,LD)$(LINK) -o $@ $^ $(LIBS)

$(BUILD)/grammars.checked: $(BUILD)/scripts/check_grammars.o $(SERVER) $(BUILD)/libhangman.a
	$(call QUIET,GRAMMARS)$(LINK) -o $@.new $^ $(LIBS) && $@.new && mv $@.new $@

$(BUILD)/%.o: %.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(call QUIET,CC)$(CC) $(ALL_CFLAGS) -MMD -MP -c -o $@ $<

# Everything is rebuilt when the compiler or its flags change.
$(BUILD)/flags: FORCE
	@mkdir -p $(@D)
	@echo '$(LINK)' | cmp -s - $@ || echo '$(LINK)' > $@

# The compiler does not list the files that EMBED takes in.
$(BUILD)/core/words/list.o: data/solver/british-english.txt
$(BUILD)/core/words/header.o: $(wildcard data/headings.tsv data/*/headings.tsv)
$(BUILD)/core/solver/expert.o: $(wildcard data/solver/plan*.txt)
$(BUILD)/core/solver/foresight.o: data/solver/everyday.txt
$(BUILD)/core/solver/english_image.o: $(BUILD)/english.bin
$(BUILD)/core/solver/english_image.o: private ALL_CFLAGS += -I$(BUILD)
$(BUILD)/db/store.o: $(wildcard db/migrations/*.sql)
$(BUILD)/server/content/languages.o: $(wildcard data/??/* data/???/*) $(CATALOGUES)
$(BUILD)/server/content/languages.o: private ALL_CFLAGS += -I$(BUILD)
$(BUILD)/server/content/meanings.o: data/meanings.tsv
$(BUILD)/server/site/page_files.o: $(wildcard server/site/web/*)
$(BUILD)/server/chat/read/grammar.o: data/grammar.txt
$(BUILD)/server/cli/plan.o $(BUILD)/server/content/secrets.o: data/solver/everyday.txt

$(BUILD)/english.bin: data/solver/english.bin.gz
	@mkdir -p $(@D)
	$(call QUIET,GUNZIP)gzip -dc $< > $@

$(BUILD)/sentences.pot: $(SOURCES) server/chat/verbs.def $(wildcard core/*/*.c) scripts/sentences
	@mkdir -p $(@D)
	$(call QUIET,XGETTEXT)scripts/sentences > $@

$(BUILD)/page.pot: $(wildcard server/site/web/*) scripts/page-sentences
	@mkdir -p $(@D)
	$(call QUIET,XGETTEXT)scripts/page-sentences > $@

# A missing translation fails the build. So does one whose format differs from the English, which
# could abort the server: the template, and not the translator, says which sentences are formats.
CHECKED_MO = mkdir -p $(@D) && msgmerge --quiet --force-po --no-fuzzy-matching -o $@.po $^ && \
	msgcmp --no-fuzzy-matching $@.po $(lastword $^) && \
	msgfmt --check --no-hash --output-file=$@ $@.po
$(BUILD)/data/%/sentences.mo: data/%/sentences.po $(BUILD)/sentences.pot
	$(call QUIET,MSGFMT)$(CHECKED_MO)
$(BUILD)/data/%/page.mo: data/%/page.po $(BUILD)/page.pot
	$(call QUIET,MSGFMT)$(CHECKED_MO)

FILL_IN = sed -e 's|@BINDIR@|$(BINDIR)|; s|@LIBDIR@|$(LIBDIR)|; s|@INCLUDEDIR@|$(INCLUDEDIR)|' \
	-e 's|@VERSION@|$(VERSION)|'

install: all
	install -D -t "$(DESTDIR)$(BINDIR)" $(BUILD)/hangbot
	install -D -m 644 -t "$(DESTDIR)$(LIBDIR)" $(BUILD)/libhangman.a
	install -D -m 644 -t "$(DESTDIR)$(INCLUDEDIR)" core/hangman.h
	install -D -m 644 -t "$(DESTDIR)$(DATADIR)/man/man1" docs/hangbot.1
	install -D -m 644 -t "$(DESTDIR)$(DATADIR)/doc/hangbot" docs/*.md docs/*.json docs/*.conf
	install -D -m 644 -t "$(DESTDIR)$(DATADIR)/doc/hangbot/gateways" docs/gateways/*
	install -D -m 644 -t "$(DESTDIR)$(DATADIR)/doc/hangbot/licences" data/licences/*
	install -d "$(DESTDIR)$(LIBDIR)/pkgconfig" "$(DESTDIR)$(UNITDIR)"
	$(FILL_IN) scripts/packaging/hangman.pc > "$(DESTDIR)$(LIBDIR)/pkgconfig/hangman.pc"
	$(FILL_IN) scripts/packaging/hangbot.service > "$(DESTDIR)$(UNITDIR)/hangbot.service"

deb: all
	rm -rf $(BUILD)/deb
	$(MAKE) install DESTDIR=$(abspath $(BUILD))/deb/stage PREFIX=/usr UNITDIR=/lib/systemd/system \
		LIBDIR=/usr/lib/$$(dpkg-architecture --query DEB_HOST_MULTIARCH)
	scripts/packaging/make-deb $(BUILD)/deb $(VERSION)

$(BUILD)/%.so: tests/stress/%.c
	$(call QUIET,CC)$(CC) $(LANGUAGE) $(WARNINGS) -O2 -fPIC -shared -o $@ $< -ldl

$(BUILD)/tests/unit/reader_test: WRAPS := -Wl,--wrap=frame_fill,--wrap=frame_merge
$(BUILD)/tests/unit/path_test: WRAPS := -Wl,--wrap=read_message,--wrap=verbs_play,--wrap=view_draw
$(UNIT_TESTS) $(BUILD)/scripts/score_messages: %: %.o $(UNIT_SUPPORT) $(SERVER) $(BUILD)/libhangman.a \
		| $(BUILD)/grammars.checked
	$(call QUIET,LD)$(LINK) $(WRAPS) -o $@ $^ $(LIBS) $(shell $(PKG_CONFIG) --libs cmocka)

$(BUILD)/tests/fuzz/routes: WRAPS := -Wl,--wrap=dispatch_quotas \
	-Wl,--wrap=crypto_is_sha1_base64,--wrap=crypto_is_sha256_hex,--wrap=crypto_is_ed25519_hex
$(BUILD)/tests/fuzz/websocket: WRAPS := \
	-Wl,--wrap=stream_open,--wrap=stream_receive,--wrap=stream_send,--wrap=getentropy
$(FUZZERS): %: %.o $(SERVER) $(BUILD)/libhangman.a
	$(call QUIET,LD)$(LINK) -fsanitize=fuzzer $(WRAPS) -o $@ $^ $(LIBS)

fuzzers: $(FUZZERS)

$(BENCHMARKS): %: %.o $(SERVER) $(BUILD)/libhangman.a
	$(call QUIET,LD)$(LINK) -o $@ $^ $(LIBS)

benchmarks: $(BENCHMARKS)

# Each file of tests is a target, such as run/tests/e2e/serve, so that -j runs them side by side.
# Those that take longest, or mostly wait, start first.
SLOW_TESTS := $(patsubst %,run/tests/e2e/%,forgetting serve transcripts languages taps)
E2E_RUNS := $(patsubst %.test.mjs,run/%,$(wildcard tests/e2e/*.test.mjs))
UNIT_RUNS := $(patsubst $(BUILD)/%,run/%,$(UNIT_TESTS))
.PHONY: $(E2E_RUNS) $(UNIT_RUNS)

test: e2e-test unit-test
e2e-test: $(SLOW_TESTS) $(E2E_RUNS)
unit-test: $(UNIT_RUNS)

$(E2E_RUNS): run/%: all
	$(call QUIET,TEST)HANGBOT_TEST_BUILD=$(abspath $(BUILD)) node --test-reporter=spec $*.test.mjs

$(UNIT_RUNS): run/%: $(BUILD)/%
	$(call QUIET,TEST)$< 2>&1

clean:
	rm -rf $(BUILD)

compiler-flags:
	@echo $(LANGUAGE)

-include $(wildcard $(BUILD)/*/*.d $(BUILD)/*/*/*.d $(BUILD)/*/*/*/*.d $(BUILD)/*/*/*/*/*.d)
