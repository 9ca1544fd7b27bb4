AM_CPPFLAGS = -I$(srcdir)/include -Iinclude -include config.h $(LIBRARY_CFLAGS) \
	-DSAMPLE_DIR='"$(pkgdatadir)/sample-data"'
AM_CFLAGS = -std=c11 $(WARNING_CFLAGS)
ARFLAGS = cr
LDADD = librefdesk.a $(GLIB_LIBS) $(JSON_LIBS) $(CURSES_LIBS) $(SQLITE_LIBS) $(XML_LIBS) \
	$(ZLIB_LIBS) $(ZSTD_LIBS) $(LZMA_LIBS)

bin_PROGRAMS = refdesk
noinst_LIBRARIES = librefdesk.a
check_PROGRAMS = tests/suite
EXTRA_PROGRAMS =
TESTS = tests/suite
EXTRA_DIST = bootstrap tests/fuzz/pages.c tests/fuzz/settings.c
CLEANFILES = $(bashcompletion_DATA) $(zshcompletion_DATA) $(fishcompletion_DATA)

refdesk_SOURCES = src/main.c
librefdesk_a_SOURCES =
tests_suite_SOURCES = tests/support/support.h tests/support/runner.c tests/support/support.c
tests_suite_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)/tests $(CHECK_CFLAGS) \
	-DSOURCE_DIR='"$(abs_srcdir)"' -DBUILD_DIR='"$(abs_builddir)"'
tests_suite_CFLAGS = -std=c11 -Wall
tests_suite_LDADD = $(LDADD) $(CHECK_LIBS)

include src/base/local.mk
include src/paper/local.mk
include src/index/local.mk
include src/marks/local.mk
include tests/local.mk

dist_man_MANS = doc/refdesk.1 doc/refdesk-config.5
dist_doc_DATA = README doc/CHANGELOG.md doc/architecture.md doc/performance.md doc/tour.md

# It holds the samples' installed path, which changes with the prefix.
src/cli/options.$(OBJEXT): Makefile

bashcompletiondir = $(datadir)/bash-completion/completions
zshcompletiondir = $(datadir)/zsh/site-functions
fishcompletiondir = $(datadir)/fish/vendor_completions.d
bashcompletion_DATA = .build/completions/refdesk
zshcompletion_DATA = .build/completions/_refdesk
fishcompletion_DATA = .build/completions/refdesk.fish
complete = $(MKDIR_P) .build/completions && ./refdesk$(EXEEXT) completion

$(bashcompletion_DATA): refdesk$(EXEEXT)
	$(AM_V_GEN)$(complete) bash >$@
$(zshcompletion_DATA): refdesk$(EXEEXT)
	$(AM_V_GEN)$(complete) zsh >$@
$(fishcompletion_DATA): refdesk$(EXEEXT)
	$(AM_V_GEN)$(complete) fish >$@

uninstall-hook:
	-rmdir $(DESTDIR)$(pkgdatadir)/sample-data/papers $(DESTDIR)$(pkgdatadir)/sample-data \
		$(DESTDIR)$(pkgdatadir) $(DESTDIR)$(docdir)

.PHONY: tidy
tidy: include/config.h
	find $(srcdir)/src $(srcdir)/tests -name '*.c' | xargs -n 8 -P `getconf _NPROCESSORS_ONLN` \
		sh -c 'clang-tidy --quiet "$$@" -- -std=c11 $$0 2>&1 | (! grep -v " generated\.$$")' \
		'$(tests_suite_CPPFLAGS) -USAMPLE_DIR -DSAMPLE_DIR=""'
