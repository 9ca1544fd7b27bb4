librefdesk_a_SOURCES += \
	include/refdesk/record/spelling.h \
	src/record/facts.c \
	src/record/field.c \
	src/record/spelling.c \
	$(NULL)
refdesk_SOURCES += \
	include/refdesk/cli/load.h \
	$(NULL)
tests_suite_SOURCES += \
	tests/record/facts.c \
	$(NULL)
EXTRA_DIST += \
	$(NULL)
