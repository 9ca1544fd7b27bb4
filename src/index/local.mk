librefdesk_a_SOURCES += \
	include/refdesk/base/hash.h \
	include/refdesk/index/entry.h \
	include/refdesk/index/index.h \
	include/refdesk/index/sort.h \
	include/refdesk/index/threads.h \
	include/refdesk/index/word.h \
	include/refdesk/input/format.h \
	include/refdesk/input/scan.h \
	include/refdesk/input/source.h \
	include/refdesk/input/splitter.h \
	include/refdesk/input/stop.h \
	include/refdesk/input/walk.h \
	include/refdesk/input/watch.h \
	include/refdesk/input/window.h \
	include/refdesk/record/skim.h \
	include/refdesk/record/spelling.h \
	src/base/hash.c \
	src/index/builder.c \
	src/index/builder.h \
	src/index/cache.c \
	src/index/cache.h \
	src/index/columns.c \
	src/index/details.c \
	src/index/details.h \
	src/index/errand.c \
	src/index/harvest.c \
	src/index/harvest.h \
	src/index/index.c \
	src/index/job.c \
	src/index/job.h \
	src/index/loader.c \
	src/index/loader.h \
	src/index/plan.c \
	src/index/plan.h \
	src/index/private.h \
	src/index/problems.c \
	src/index/segment.c \
	src/index/segment.h \
	src/index/sort.c \
	src/index/threads.c \
	src/index/word.c \
	src/index/words.c \
	src/index/words.h \
	src/input/format.c \
	src/input/scan.c \
	src/input/source.c \
	src/input/splitter.c \
	src/input/stop.c \
	src/input/stream.c \
	src/input/stream.h \
	src/input/walk.c \
	src/input/watch.c \
	src/input/window.c \
	src/record/facts.c \
	src/record/field.c \
	src/record/skim.c \
	src/record/spelling.c \
	$(NULL)
refdesk_SOURCES += \
	include/refdesk/cli/load.h \
	$(NULL)
tests_suite_SOURCES += \
	tests/index/cache.c \
	tests/index/live.c \
	tests/index/rows.c \
	tests/index/words.c \
	tests/input/damage.c \
	tests/input/shapes.c \
	tests/record/facts.c \
	tests/record/skim.c \
	tests/support/indexing.c \
	tests/support/indexing.h \
	tests/support/skimming.h \
	$(NULL)
dist_doc_DATA += doc/cache.md doc/input.md
EXTRA_DIST += \
	tests/fuzz/cache.c \
	tests/fuzz/input.c \
	$(NULL)
