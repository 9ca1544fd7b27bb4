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
	$(NULL)
EXTRA_DIST += \
	tests/fuzz/maths.c \
	$(NULL)
