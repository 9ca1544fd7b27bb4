librefdesk_a_SOURCES += \
	include/refdesk/base/arxiv_id.h \
	include/refdesk/base/error.h \
	include/refdesk/base/file.h \
	include/refdesk/base/glyph.h \
	include/refdesk/base/json.h \
	include/refdesk/base/process.h \
	include/refdesk/base/text.h \
	include/refdesk/cli/command.h \
	include/refdesk/cli/commands.h \
	include/refdesk/cli/help.h \
	include/refdesk/cli/options.h \
	include/refdesk/cli/output.h \
	include/refdesk/config/settings.h \
	include/refdesk/desk/desk.h \
	include/refdesk/desk/facets.h \
	include/refdesk/desk/selection.h \
	include/refdesk/index/row.h \
	include/refdesk/marks/marks.h \
	include/refdesk/page/maths.h \
	include/refdesk/paper/catalog.h \
	include/refdesk/paper/fetch.h \
	include/refdesk/paper/paper.h \
	include/refdesk/paper/shelf.h \
	include/refdesk/place/locator.h \
	include/refdesk/place/mention.h \
	include/refdesk/place/place.h \
	include/refdesk/query/query.h \
	include/refdesk/record/facts.h \
	include/refdesk/record/field.h \
	include/refdesk/record/review.h \
	include/refdesk/record/unpack.h \
	src/base/arxiv_id.c \
	src/base/error.c \
	src/base/file.c \
	src/base/glyph.c \
	src/base/json.c \
	src/base/process.c \
	src/base/text.c \
	src/config/settings.c \
	src/record/review.c \
	src/record/role.c \
	src/record/unpack.c \
	$(NULL)
refdesk_SOURCES += \
	src/cli/browse.c \
	src/cli/commands.c \
	src/cli/help.c \
	src/cli/options.c \
	src/cli/output.c \
	$(NULL)
tests_suite_SOURCES += \
	tests/base/arxiv_id.c \
	$(NULL)
