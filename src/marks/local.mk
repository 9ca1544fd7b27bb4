librefdesk_a_SOURCES += \
	include/refdesk/marks/dump.h \
	include/refdesk/page/bar.h \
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
	src/paper/catalog.c \
	$(NULL)
refdesk_SOURCES += \
	$(NULL)
tests_suite_SOURCES += \
	tests/marks/marks.c \
	tests/page/bar.c \
	tests/paper/catalog.c \
	tests/support/marking.c \
	tests/support/marking.h \
	$(NULL)
EXTRA_DIST += \
	$(NULL)
