librefdesk_a_SOURCES += \
	src/page/maths.c \
	src/page/maths_find.c \
	src/page/maths_line.c \
	src/page/maths_line.h \
	src/page/maths_symbols.c \
	src/page/maths_symbols.h \
	$(NULL)
tests_suite_SOURCES += \
	tests/page/maths.c \
	tests/paper/sample_data.c \
	$(NULL)
EXTRA_DIST += \
	sample-data/source/0000.00001v1.ms \
	tests/bench/bench.py \
	tests/bench/corpus.py \
	tests/bench/keys.py \
	tests/bench/part_browser.py \
	tests/bench/part_growth.py \
	tests/bench/part_inputs.py \
	tests/bench/part_marks.py \
	tests/bench/part_papers.py \
	tests/bench/part_peers.py \
	tests/bench/part_wide.py \
	tests/bench/peers.py \
	tests/bench/process.py \
	tests/bench/report.py \
	tests/bench/ruff.toml \
	tests/bench/screen.py \
	tests/bench/terminal.py \
	tests/bench/workspace.py \
	tests/fuzz/maths.c \
	tests/fuzz/run.sh \
	$(NULL)
nobase_dist_pkgdata_DATA = \
	sample-data/README \
	sample-data/0000.00001v1.json \
	sample-data/0000.00002v1.json \
	sample-data/0000.00003v1.json \
	sample-data/0000.00004v1.json \
	sample-data/0000.00004v2.json \
	sample-data/0000.00005v1.json \
	sample-data/0000.00006v1.json \
	sample-data/0000.00007v1.json \
	sample-data/0000.00008v1.json \
	sample-data/papers/0000.00001v1.pdf \
	sample-data/papers/0000.00002v1.html \
	sample-data/papers/0000.00003v1.md \
	$(NULL)

.PHONY: fuzz
fuzz:
	@srcdir='$(srcdir)' FUZZ_LIBS='$(LDADD:librefdesk.a=) $(LIBS)' \
	FUZZ_CPPFLAGS='-I$(srcdir)/include -Iinclude -include config.h $(LIBRARY_CFLAGS) -DSAMPLE_DIR=""' \
	$(SHELL) $(srcdir)/tests/fuzz/run.sh $(librefdesk_a_SOURCES)

EXTRA_PROGRAMS += tests/bench/generate
CLEANFILES += tests/bench/generate$(EXEEXT)
tests_bench_generate_SOURCES = \
	tests/bench/generate.c \
	tests/bench/prose.c \
	tests/bench/prose.h \
	$(NULL)
tests_bench_generate_LDADD = $(GLIB_LIBS)

.PHONY: bench bench-smoke
bench: refdesk$(EXEEXT) tests/bench/generate$(EXEEXT)
	@python3 -B $(srcdir)/tests/bench/bench.py $(BENCH_FLAGS)
bench-smoke: refdesk$(EXEEXT) tests/bench/generate$(EXEEXT)
	@python3 -B $(srcdir)/tests/bench/bench.py --smoke $(BENCH_FLAGS)
