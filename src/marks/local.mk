librefdesk_a_SOURCES += \
	include/refdesk/desk/export.h \
	include/refdesk/export/bibtex.h \
	include/refdesk/export/record.h \
	include/refdesk/export/rows.h \
	include/refdesk/marks/dump.h \
	include/refdesk/page/bar.h \
	src/desk/export.c \
	src/desk/export_rows.c \
	src/desk/export_rows.h \
	src/export/bibtex.c \
	src/export/record.c \
	src/export/rows.c \
	src/export/table.c \
	src/export/table.h \
	src/marks/dump.c \
	src/marks/item.c \
	src/marks/item.h \
	src/marks/marks.c \
	src/marks/schema.c \
	src/marks/schema.h \
	src/marks/step.c \
	src/marks/step.h \
	src/marks/store.c \
	src/marks/store.h \
	src/marks/view.c \
	src/marks/view.h \
	src/page/bar.c \
	src/paper/arxiv_client.c \
	src/paper/arxiv_client.h \
	src/paper/atom.c \
	src/paper/atom.h \
	src/paper/catalog.c \
	src/paper/fetch.c \
	$(NULL)
refdesk_SOURCES += \
	src/cli/marks.c \
	$(NULL)
tests_suite_SOURCES += \
	tests/export/bibtex.c \
	tests/export/rows.c \
	tests/marks/dump.c \
	tests/marks/marks.c \
	tests/marks/store.c \
	tests/page/bar.c \
	tests/paper/catalog.c \
	tests/paper/fetch.c \
	tests/support/arxiv_server.c \
	tests/support/arxiv_server.h \
	tests/support/marking.c \
	tests/support/marking.h \
	$(NULL)
EXTRA_DIST += \
	doc/exports.md \
	doc/fetching.md \
	doc/marks.md \
	tests/fuzz/atom.c \
	tests/fuzz/dump.c \
	tests/marks/version1.sql \
	$(NULL)
