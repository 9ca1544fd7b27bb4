librefdesk_a_SOURCES += \
	src/place/list.c \
	src/place/locator.c \
	src/place/mention.c \
	src/place/names.c \
	src/place/number.c \
	src/place/place.c \
	src/place/private.h \
	src/place/scan.c \
	src/place/words.c \
	$(NULL)
refdesk_SOURCES += \
	$(NULL)
tests_suite_SOURCES += \
	tests/place/locator.c \
	tests/place/mention.c \
	tests/place/place.c \
	$(NULL)
EXTRA_DIST += \
	$(NULL)
