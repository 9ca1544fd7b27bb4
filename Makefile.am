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
EXTRA_DIST =
CLEANFILES =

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
