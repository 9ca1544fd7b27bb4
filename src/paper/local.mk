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
	src/paper/cache.c \
	src/paper/find_captions.c \
	src/paper/find_equations.c \
	src/paper/find_headings.c \
	src/paper/find_notes.c \
	src/paper/find_numbered.c \
	src/paper/flow.c \
	src/paper/headings.h \
	src/paper/html.c \
	src/paper/html.h \
	src/paper/html_text.c \
	src/paper/hyphen.c \
	src/paper/layout.c \
	src/paper/layout.h \
	src/paper/load.c \
	src/paper/locate.c \
	src/paper/paper.c \
	src/paper/pdf.c \
	src/paper/pdf_compose.c \
	src/paper/pdf_fonts.c \
	src/paper/pdf_furniture.c \
	src/paper/pdf_lines.c \
	src/paper/pdf_measure.c \
	src/paper/plain.c \
	src/paper/readers.h \
	src/paper/rows.c \
	src/paper/sequence.c \
	src/paper/shelf.c \
	$(NULL)
refdesk_SOURCES += \
	src/cli/locate.c \
	src/cli/outline.c \
	src/cli/anchor_row.c \
	src/cli/anchor_row.h \
	$(NULL)
tests_suite_SOURCES += \
	tests/place/locator.c \
	tests/place/mention.c \
	tests/place/place.c \
	tests/paper/cache.c \
	tests/paper/html.c \
	tests/paper/pdf.c \
	tests/paper/pdf_writer.c \
	tests/paper/pdf_writer.h \
	tests/paper/plain.c \
	tests/paper/real.c \
	tests/paper/shelf.c \
	tests/paper/commands.c \
	$(NULL)
EXTRA_DIST += \
	doc/papers.md \
	tests/bench/score \
	tests/fuzz/places.c \
	tests/fuzz/paper.c \
	$(NULL)

SCORE_PAPERS = $(srcdir)/../shared/papers
SCORE_LOCATORS = $(srcdir)/../shared/locators.tsv

.PHONY: score
score: refdesk$(EXEEXT)
	$(srcdir)/tests/bench/score ./refdesk$(EXEEXT) '$(SCORE_PAPERS)' '$(SCORE_LOCATORS)'
