AM_CPPFLAGS = -I$(srcdir)/include -I$(srcdir)/src -Iinclude -include config.h $(LIBRARY_CFLAGS) \
	-DSAMPLE_DIR='"$(pkgdatadir)/sample-data"'
AM_CFLAGS = $(WARNING_CFLAGS) $(HARDENING_CFLAGS)
ARFLAGS = cr
LIBRARIES_USED = $(GLIB_LIBS) $(JSON_LIBS) $(CURSES_LIBS) $(SQLITE_LIBS) \
	$(ZLIB_LIBS) $(ZSTD_LIBS) $(LZMA_LIBS) $(XXHASH_LIBS) $(CHAFA_LIBS) $(PNG_LIBS)
LDADD = librefdesk.a $(LIBRARIES_USED)

bin_PROGRAMS = refdesk
noinst_LIBRARIES = librefdesk.a
dist_man_MANS = doc/refdesk.1 doc/refdesk-config.5
CLEANFILES = $(bashcompletion_DATA) $(zshcompletion_DATA) $(fishcompletion_DATA) $(EXTRA_PROGRAMS)

# It holds the samples' installed path, which changes with the prefix.
src/cli/shell/options.$(OBJEXT): Makefile

## Shell completions, which the program writes from its own tables

bashcompletiondir = $(datadir)/bash-completion/completions
zshcompletiondir = $(datadir)/zsh/site-functions
fishcompletiondir = $(datadir)/fish/vendor_completions.d
bashcompletion_DATA = .build/completions/refdesk
zshcompletion_DATA = .build/completions/_refdesk
fishcompletion_DATA = .build/completions/refdesk.fish
complete = $(MKDIR_P) .build/completions && ./refdesk$(EXEEXT) completion

$(bashcompletion_DATA): refdesk$(EXEEXT)
	$(AM_V_GEN)$(complete) bash >$@
$(zshcompletion_DATA): refdesk$(EXEEXT)
	$(AM_V_GEN)$(complete) zsh >$@
$(fishcompletion_DATA): refdesk$(EXEEXT)
	$(AM_V_GEN)$(complete) fish >$@

uninstall-hook:
	-rmdir $(DESTDIR)$(pkgdatadir)/sample-data/papers $(DESTDIR)$(pkgdatadir)/sample-data/human \
		$(DESTDIR)$(pkgdatadir)/sample-data \
		$(DESTDIR)$(pkgdatadir) $(DESTDIR)$(docdir)

## Tests, linters, fuzzers and benchmarks

check_PROGRAMS = tests/suite
TESTS = tests/suite
tests_suite_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)/tests $(CHECK_CFLAGS) \
	-DSOURCE_DIR='"$(abs_srcdir)"' -DBUILD_DIR='"$(abs_builddir)"'
tests_suite_CFLAGS = -Wall $(HARDENING_CFLAGS)
tests_suite_LDADD = $(LDADD) $(CHECK_LIBS)

EXTRA_PROGRAMS = tests/bench/generate
tests_bench_generate_SOURCES = tests/bench/generate.c tests/bench/prose.c tests/bench/prose.h
tests_bench_generate_LDADD = $(GLIB_LIBS)

SCORE_PAPERS = $(srcdir)/../shared/papers
SCORE_LOCATORS = $(srcdir)/../shared/locators.tsv
SCORE_SCREENING = $(srcdir)/../shared/screening
SCORE_LINKS = $(srcdir)/../shared/links

.PHONY: tidy fuzz bench bench-smoke score
tidy: include/config.h
	find $(srcdir)/src $(srcdir)/tests -name '*.c' | xargs -I FILE -P `getconf _NPROCESSORS_ONLN` \
		clang-tidy-22 --quiet FILE -- -std=c23 -fno-caret-diagnostics $(tests_suite_CPPFLAGS)
fuzz:
	@srcdir='$(srcdir)' FUZZ_LIBS='$(LIBRARIES_USED) $(LIBS)' \
	FUZZ_CPPFLAGS='-I$(srcdir)/include -I$(srcdir)/src -Iinclude -include config.h $(LIBRARY_CFLAGS) -DSAMPLE_DIR=""' \
	$(SHELL) $(srcdir)/tests/fuzz/run.sh $(librefdesk_a_SOURCES)
bench: refdesk$(EXEEXT) tests/bench/generate$(EXEEXT)
	@python3 -B $(srcdir)/tests/bench/bench.py $(BENCH_FLAGS)
bench-smoke: refdesk$(EXEEXT) tests/bench/generate$(EXEEXT)
	@python3 -B $(srcdir)/tests/bench/bench.py --smoke $(BENCH_FLAGS)
score: refdesk$(EXEEXT)
	$(srcdir)/tests/bench/score ./refdesk$(EXEEXT) '$(SCORE_PAPERS)' '$(SCORE_LOCATORS)' '$(SCORE_LINKS)'
	$(srcdir)/tests/bench/score_ranking ./refdesk$(EXEEXT) '$(SCORE_SCREENING)'

## Files

refdesk_SOURCES = \
	include/refdesk/cli/command.h include/refdesk/cli/commands.h include/refdesk/cli/help.h \
	include/refdesk/cli/load.h include/refdesk/cli/options.h include/refdesk/cli/output.h \
	include/refdesk/cli/pager.h \
	src/cli/anchor_row.c src/cli/anchor_row.h src/cli/browse.c src/cli/check.c src/cli/cites.c \
	src/cli/config.c src/cli/crop.c src/cli/export.c src/cli/exporting.c src/cli/exporting.h \
	src/cli/fetch.c src/cli/index.c src/cli/list.c src/cli/load.c src/cli/locate.c \
	src/cli/mark.c src/cli/marked_paper.c src/cli/marked_paper.h src/cli/marks.c \
	src/cli/outline.c src/cli/show.c src/cli/stats.c src/cli/verify.c \
	src/cli/shell/commands.c src/cli/shell/completion.c src/cli/shell/help.c \
	src/cli/shell/options.c src/cli/shell/output.c src/cli/shell/pager.c \
	src/main.c

librefdesk_a_SOURCES = \
	include/refdesk/arxiv/catalog.h include/refdesk/arxiv/fetch.h \
	include/refdesk/base/arxiv_id.h include/refdesk/base/error.h include/refdesk/base/evict.h \
	include/refdesk/base/file.h include/refdesk/base/glyph.h include/refdesk/base/hash.h \
	include/refdesk/base/json.h include/refdesk/base/process.h include/refdesk/base/stop.h \
	include/refdesk/base/task.h include/refdesk/base/text.h include/refdesk/base/threads.h \
	include/refdesk/base/xml.h \
	include/refdesk/config/settings.h \
	include/refdesk/desk/desk.h include/refdesk/desk/dossiers.h \
	include/refdesk/desk/download.h include/refdesk/desk/export.h \
	include/refdesk/desk/facets.h include/refdesk/desk/marking.h include/refdesk/desk/papers.h \
	include/refdesk/desk/relevance.h include/refdesk/desk/selection.h \
	include/refdesk/desk/verify.h \
	include/refdesk/export/bibliography.h include/refdesk/export/card.h \
	include/refdesk/export/document.h include/refdesk/export/plain.h \
	include/refdesk/export/record.h include/refdesk/export/rows.h \
	include/refdesk/index/index.h include/refdesk/index/row.h include/refdesk/index/sort.h \
	include/refdesk/index/topic.h include/refdesk/index/word.h include/refdesk/index/words.h \
	include/refdesk/input/format.h include/refdesk/input/marker.h include/refdesk/input/scan.h \
	include/refdesk/input/source.h include/refdesk/input/splitter.h \
	include/refdesk/input/tape.h include/refdesk/input/walk.h include/refdesk/input/watch.h \
	include/refdesk/input/window.h \
	include/refdesk/marks/agreement.h include/refdesk/marks/history.h \
	include/refdesk/marks/marks.h include/refdesk/marks/request.h \
	include/refdesk/marks/sheet.h include/refdesk/marks/wording.h \
	include/refdesk/maths/display.h include/refdesk/maths/maths.h include/refdesk/maths/tex.h \
	include/refdesk/page/annotations.h include/refdesk/page/bar.h \
	include/refdesk/page/dossier.h include/refdesk/page/history_page.h \
	include/refdesk/page/maths.h include/refdesk/page/page.h include/refdesk/page/paper_page.h \
	include/refdesk/page/prose.h include/refdesk/page/tabs.h include/refdesk/page/targets.h \
	include/refdesk/page/theme.h include/refdesk/page/wrap.h \
	include/refdesk/paper/locate.h include/refdesk/paper/paper.h include/refdesk/paper/shelf.h \
	include/refdesk/paper/formula/formula.h \
	include/refdesk/paper/match/concordance.h include/refdesk/paper/match/links.h \
	include/refdesk/paper/match/targets.h \
	include/refdesk/paper/picture/bitmap.h include/refdesk/paper/picture/clipping.h \
	include/refdesk/paper/picture/crop.h include/refdesk/paper/picture/darkroom.h \
	include/refdesk/paper/picture/picture.h \
	include/refdesk/place/citation.h include/refdesk/place/clue.h \
	include/refdesk/place/locator.h include/refdesk/place/mention.h \
	include/refdesk/place/place.h \
	include/refdesk/query/order.h include/refdesk/query/query.h include/refdesk/query/search.h \
	include/refdesk/rank/corpus.h include/refdesk/rank/feedback.h include/refdesk/rank/learn.h \
	include/refdesk/record/compose.h include/refdesk/record/confidential.h \
	include/refdesk/record/dialect.h include/refdesk/record/edition.h \
	include/refdesk/record/facts.h include/refdesk/record/field.h \
	include/refdesk/record/record.h include/refdesk/record/review.h \
	include/refdesk/record/skim.h \
	include/refdesk/table/field.h include/refdesk/table/papers.h include/refdesk/table/table.h \
	include/refdesk/term/events.h include/refdesk/term/loop.h \
	include/refdesk/ui/app.h include/refdesk/ui/grid.h include/refdesk/ui/key.h \
	src/arxiv/catalog.c src/arxiv/client.c src/arxiv/client.h src/arxiv/feed.c \
	src/arxiv/feed.h src/arxiv/fetch.c \
	src/base/arxiv_id.c src/base/error.c src/base/evict.c src/base/file.c src/base/glyph.c \
	src/base/hash.c src/base/json.c src/base/process.c src/base/stop.c src/base/task.c \
	src/base/text.c src/base/threads.c src/base/xml.c \
	src/config/settings.c \
	src/desk/arrivals.c src/desk/complete.c src/desk/desk.c src/desk/dossiers.c \
	src/desk/download.c src/desk/editions.c src/desk/export.c src/desk/export_binder.c \
	src/desk/export_binder.h src/desk/export_cards.c src/desk/export_cards.h \
	src/desk/export_choice.c src/desk/export_choice.h src/desk/export_rows.c \
	src/desk/export_rows.h src/desk/facets.c src/desk/lectern.c src/desk/marked.c \
	src/desk/marking.c src/desk/papers.c src/desk/private.h src/desk/read_ahead.c \
	src/desk/read_ahead.h src/desk/relevance.c src/desk/selection.c src/desk/titles.c \
	src/desk/verify.c src/desk/verify_audit.c src/desk/verify_audit.h \
	src/export/aligned.c src/export/aligned.h src/export/bibtex.c src/export/card.c \
	src/export/digest.c src/export/document.c src/export/html.c src/export/latex.c \
	src/export/letter.c src/export/markdown.c src/export/person.c src/export/person.h \
	src/export/plain.c src/export/record.c src/export/ris.c src/export/rows.c \
	src/export/writing.c src/export/writing.h \
	src/index/builder.c src/index/builder.h src/index/cache.c src/index/cache.h \
	src/index/cells.c src/index/cells.h src/index/columns.c src/index/demand.c \
	src/index/derived.c src/index/derived.h src/index/identity.c src/index/index.c \
	src/index/joins.c src/index/listing.c src/index/load_job.c src/index/load_job.h \
	src/index/loader.c src/index/loader.h src/index/path_column.c src/index/path_column.h \
	src/index/plan.c src/index/plan.h src/index/private.h src/index/problems.c \
	src/index/runs.h src/index/segment.c src/index/segment.h src/index/sort.c \
	src/index/words/cursor.c src/index/words/format.h src/index/words/gathered.h \
	src/index/words/gatherer.c src/index/words/gatherer.h src/index/words/invert.c \
	src/index/words/topic.c src/index/words/word.c src/index/words/writer.c \
	src/index/words/writer.h \
	src/input/format.c src/input/marker.c src/input/scan.c src/input/source.c \
	src/input/splitter.c src/input/stream.c src/input/stream.h src/input/tape.c \
	src/input/tape_node.c src/input/walk.c src/input/watch.c src/input/window.c \
	src/marks/agreement.c src/marks/bundle.c src/marks/bundle.h src/marks/change.c \
	src/marks/change.h src/marks/clerk.c src/marks/clerk.h src/marks/database.c \
	src/marks/database.h src/marks/folder.c src/marks/folder.h src/marks/history.c \
	src/marks/lines.c src/marks/lines.h src/marks/log.c src/marks/log.h src/marks/marks.c \
	src/marks/private.h src/marks/queue.c src/marks/request.c src/marks/sheet.c \
	src/marks/snapshot.c src/marks/snapshot.h src/marks/step.c src/marks/step.h \
	src/marks/store.c src/marks/store.h src/marks/view.c src/marks/view.h src/marks/wording.c \
	src/maths/arrange.c src/maths/box.c src/maths/box.h src/maths/commands.c \
	src/maths/commands.h src/maths/display.c src/maths/find.c src/maths/inline.c \
	src/maths/line.c src/maths/line.h src/maths/piece.c src/maths/piece.h \
	src/maths/stand_ins.c src/maths/symbols.c src/maths/symbols.h src/maths/tex_formula.c \
	src/maths/tex_text.c src/maths/tree.c src/maths/tree.h \
	src/page/annotations.c src/page/bar.c src/page/changes.c src/page/comments.c \
	src/page/dossier.c src/page/dossier_join.c src/page/history_page.c src/page/page.c \
	src/page/paper_margin.c src/page/paper_margin.h src/page/paper_page.c \
	src/page/paper_spots.c src/page/places.c src/page/raw.c src/page/tabs.c src/page/targets.c \
	src/page/targets_remarks.c src/page/targets_remarks.h src/page/theme.c src/page/wrap.c \
	src/page/prose/blocks.c src/page/prose/typesetter.c src/page/prose/typesetter.h \
	src/page/voices/card.c src/page/voices/card.h src/page/voices/claims.c \
	src/page/voices/overview.c src/page/voices/reports.c src/page/voices/voice.c \
	src/page/voices/voice.h \
	src/paper/cache.c src/paper/load.c src/paper/paper.c src/paper/print.c src/paper/readers.h \
	src/paper/shelf.c \
	src/paper/find/captions.c src/paper/find/equations.c src/paper/find/headings.c \
	src/paper/find/headings.h src/paper/find/notes.c src/paper/find/numbered.c \
	src/paper/find/run_in.c src/paper/find/sequence.c src/paper/find/supplement.c \
	src/paper/find/supplement.h \
	src/paper/float/boxes.c src/paper/float/caption.c src/paper/float/float.h \
	src/paper/float/floats.c src/paper/float/lanes.c src/paper/float/reach.c \
	src/paper/float/sequel.c src/paper/float/walls.c \
	src/paper/formula/formula.c src/paper/formula/grids.c src/paper/formula/ink.h \
	src/paper/formula/names.c src/paper/formula/outlines.c src/paper/formula/pieces.c \
	src/paper/formula/postscript.c src/paper/formula/rows.c src/paper/formula/stacks.c \
	src/paper/formula/system.c \
	src/paper/layout/area.c src/paper/layout/cells.c src/paper/layout/cells.h \
	src/paper/layout/displays.c src/paper/layout/draft.c src/paper/layout/draft.h \
	src/paper/layout/flow.c src/paper/layout/hyphen.c src/paper/layout/layout.c \
	src/paper/layout/layout.h src/paper/layout/rows.c \
	src/paper/locate/citation.c src/paper/locate/locate.c src/paper/locate/name.c \
	src/paper/locate/page.c src/paper/locate/private.h src/paper/locate/proof.c \
	src/paper/locate/scan.c \
	src/paper/markup/html.c src/paper/markup/html.h src/paper/markup/html_float.c \
	src/paper/markup/html_stub.c src/paper/markup/html_text.c src/paper/markup/markdown.c \
	src/paper/markup/markdown.h src/paper/markup/plain.c src/paper/markup/tabular.c \
	src/paper/markup/tabular.h \
	src/paper/match/concordance.c src/paper/match/findings.c src/paper/match/gather.c \
	src/paper/match/likeness.c src/paper/match/links.c src/paper/match/numbers.c \
	src/paper/match/private.h src/paper/match/quotation.c src/paper/match/targets.c \
	src/paper/match/words.c src/paper/match/words.h \
	src/paper/pdf/columns.c src/paper/pdf/compose.c src/paper/pdf/fonts.c \
	src/paper/pdf/furniture.c src/paper/pdf/hidden.c src/paper/pdf/lines.c \
	src/paper/pdf/measure.c src/paper/pdf/pdf.c src/paper/pdf/pdf.h src/paper/pdf/ticks.c \
	src/paper/pdf/turned.c src/paper/pdf/xml.c \
	src/paper/picture/bitmap.c src/paper/picture/clipping.c src/paper/picture/crop.c \
	src/paper/picture/darkroom.c src/paper/picture/encode.c src/paper/picture/encode.h \
	src/paper/picture/picture.c src/paper/picture/render.c \
	src/place/bare.c src/place/citation.c src/place/company.c src/place/line.c \
	src/place/list.c src/place/locator.c src/place/mention.c src/place/names.c \
	src/place/number.c src/place/place.c src/place/private.h src/place/quotation.c \
	src/place/scan.c src/place/words.c \
	src/query/confirm.c src/query/criteria.c src/query/edit.c src/query/hits.c \
	src/query/lookup.c src/query/match.c src/query/node.h src/query/order.c src/query/parse.c \
	src/query/phrase.c src/query/phrase.h src/query/search.c src/query/search_state.h \
	src/query/token.c src/query/token.h \
	src/rank/corpus.c src/rank/feedback.c src/rank/learn.c \
	src/record/compose.c src/record/composer.h src/record/confidential.c src/record/edition.c \
	src/record/facts.c src/record/field.c src/record/finder.c src/record/finder.h \
	src/record/gather.c src/record/grammar.c src/record/grammar.h src/record/packed.c \
	src/record/packed.h src/record/record.c src/record/review.c src/record/role.c \
	src/record/skim.c src/record/time.c \
	src/record/dialect/ai_scientist.c src/record/dialect/form.c src/record/dialect/form.h \
	src/record/dialect/form_member.c src/record/dialect/form_member.h \
	src/record/dialect/list.c src/record/dialect/openaireview.c \
	src/record/dialect/openreview.c src/record/dialect/peerread.c src/record/dialect/pith.c \
	src/record/dialect/text.c \
	src/record/report/chunk.c src/record/report/chunk.h src/record/report/gist.c \
	src/record/report/gist.h src/record/report/line.c src/record/report/line.h \
	src/record/report/mail.c src/record/report/mail.h src/record/report/opening.c \
	src/record/report/opening.h src/record/report/parts.c src/record/report/parts.h \
	src/record/report/phrase.c src/record/report/phrase.h src/record/report/prose.c \
	src/record/report/prose.h src/record/report/question.c src/record/report/question.h \
	src/record/report/report.c src/record/report/report.h src/record/report/scale.c \
	src/record/report/scale.h src/record/report/scores.c src/record/report/scores.h \
	src/record/report/topic.c src/record/report/topic.h \
	src/table/field.c src/table/papers.c src/table/paths.c src/table/private.h \
	src/table/summary.c src/table/table.c \
	src/term/abilities.c src/term/abilities.h src/term/events.c src/term/loop.c \
	src/term/overlay.c src/term/overlay.h src/term/screen.c src/term/screen.h \
	src/term/sequence.c src/term/sequence.h src/term/signals.c src/term/signals.h \
	src/ui/app.c src/ui/frame.c src/ui/frame.h src/ui/grid.c src/ui/header.c src/ui/header.h \
	src/ui/hints.c src/ui/hints.h src/ui/key.c src/ui/mouse.c src/ui/mouse.h src/ui/session.c \
	src/ui/session.h \
	src/ui/feature/choosing.c src/ui/feature/features.h src/ui/feature/fetching.c \
	src/ui/feature/filtering.c src/ui/feature/finding.c src/ui/feature/following.c \
	src/ui/feature/general.c src/ui/feature/group.c src/ui/feature/marking.c \
	src/ui/feature/moving.c src/ui/feature/paper.c src/ui/feature/reading.c \
	src/ui/feature/replying.c src/ui/feature/saving.c src/ui/feature/saving.h \
	src/ui/feature/triage.c src/ui/feature/undoing.c \
	src/ui/menu/export.c src/ui/menu/facets.c src/ui/menu/help.c src/ui/menu/outline.c \
	src/ui/menu/problems.c src/ui/menu/similar.c src/ui/menu/sort.c \
	src/ui/pane/aim.c src/ui/pane/aim.h src/ui/pane/cell.c src/ui/pane/cell.h \
	src/ui/pane/column_choice.c src/ui/pane/column_choice.h src/ui/pane/columns.c \
	src/ui/pane/columns.h src/ui/pane/formulae.c src/ui/pane/formulae.h src/ui/pane/list.c \
	src/ui/pane/list.h src/ui/pane/paper.c src/ui/pane/paper.h src/ui/pane/paper_notice.c \
	src/ui/pane/paper_notice.h src/ui/pane/paper_paint.c src/ui/pane/paper_private.h \
	src/ui/pane/paper_view.c src/ui/pane/paper_view.h src/ui/pane/pictures.c \
	src/ui/pane/pictures.h src/ui/pane/review.c src/ui/pane/review.h src/ui/pane/snippet.c \
	src/ui/pane/snippet.h \
	src/ui/stage/finder.c src/ui/stage/finder.h src/ui/stage/stage.c src/ui/stage/stage.h \
	src/ui/stage/tiling.c src/ui/stage/tiling.h src/ui/stage/trail.c src/ui/stage/trail.h \
	src/ui/widget/keymap.c src/ui/widget/keymap.h src/ui/widget/launch.c \
	src/ui/widget/launch.h src/ui/widget/line_edit.c src/ui/widget/line_edit.h \
	src/ui/widget/memory.c src/ui/widget/memory.h src/ui/widget/menu.c src/ui/widget/menu.h \
	src/ui/widget/message.c src/ui/widget/message.h src/ui/widget/outcome.h \
	src/ui/widget/prompt.c src/ui/widget/prompt.h src/ui/widget/title.c src/ui/widget/title.h \
	src/ui/widget/view.c src/ui/widget/view.h src/ui/widget/view_links.c \
	src/ui/widget/view_paint.c

tests_suite_SOURCES = \
	tests/arxiv/catalog.c tests/arxiv/fetch.c \
	tests/base/arxiv_id.c tests/base/system.c tests/base/text.c \
	tests/cli/confidential.c tests/cli/export.c tests/cli/fetch.c tests/cli/formats.c \
	tests/cli/list.c tests/cli/mark.c tests/cli/reading.c tests/cli/records.c \
	tests/cli/verify.c \
	tests/config/settings.c \
	tests/desk/arrivals.c tests/desk/facets.c tests/desk/papers.c tests/desk/relevance.c \
	tests/dialect/openreview.c tests/dialect/others.c tests/dialect/reading.c \
	tests/dialect/reading.h tests/dialect/text.c \
	tests/export/bibliography.c tests/export/document.c tests/export/letter.c \
	tests/export/rows.c \
	tests/index/cache.c tests/index/live.c tests/index/paths.c tests/index/rows.c \
	tests/index/words.c \
	tests/input/damage.c tests/input/packing.c tests/input/shapes.c tests/input/tape.c \
	tests/marks/dump.c tests/marks/group.c tests/marks/marks.c tests/marks/sheet.c \
	tests/marks/store.c \
	tests/match/matching.c tests/match/matching.h tests/match/targets.c \
	tests/maths/display.c tests/maths/maths.c tests/maths/tex.c \
	tests/page/bar.c tests/page/panel.c tests/page/prose.c tests/page/tabs.c \
	tests/paper/cache.c tests/paper/commands.c tests/paper/floats.c tests/paper/formula.c \
	tests/paper/html.c tests/paper/locate.c tests/paper/pdf.c tests/paper/pdf_maths.c \
	tests/paper/pdf_pages.c tests/paper/pdf_writer.c tests/paper/pdf_writer.h \
	tests/paper/picture.c tests/paper/plain.c tests/paper/real.c tests/paper/sample_data.c \
	tests/paper/shelf.c \
	tests/place/locator.c tests/place/mention.c tests/place/place.c \
	tests/project/layers.c tests/project/manual.c \
	tests/query/language.c tests/query/naive.c \
	tests/record/facts.c \
	tests/report/editions.c tests/report/prose.c \
	tests/support/arxiv_server.c tests/support/arxiv_server.h tests/support/browser.c \
	tests/support/browser.h tests/support/desks.c tests/support/desks.h \
	tests/support/indexing.c tests/support/indexing.h tests/support/marking.c \
	tests/support/marking.h tests/support/records.c tests/support/records.h \
	tests/support/reviews.h tests/support/runner.c tests/support/support.c \
	tests/support/support.h \
	tests/term/events.c tests/term/terminal.c \
	tests/ui/busy.c tests/ui/export.c tests/ui/fetching.c tests/ui/following.c \
	tests/ui/group.c tests/ui/launching.c tests/ui/list.c tests/ui/marking.c tests/ui/paper.c \
	tests/ui/pictures.c tests/ui/reading.c tests/ui/robustness.c tests/ui/targets.c \
	tests/ui/triage.c

dist_doc_DATA = \
	README \
	doc/CHANGELOG.md doc/architecture.md doc/cache.md doc/checking.md doc/exports.md \
	doc/fetching.md doc/formats.md doc/input.md doc/marks.md doc/papers.md doc/pdf.md \
	doc/performance.md doc/pictures.md doc/queries.md doc/screen.png doc/tour.md doc/triage.md

nobase_dist_pkgdata_DATA = \
	sample-data/0000.00001v1.json sample-data/0000.00002v1.json sample-data/0000.00003v1.json \
	sample-data/0000.00004v1.json sample-data/0000.00004v2.json sample-data/0000.00005v1.json \
	sample-data/0000.00006v1.json sample-data/0000.00007v1.json sample-data/0000.00008v1.json \
	sample-data/README \
	sample-data/human/openreview.json sample-data/human/reviews.txt \
	sample-data/papers/0000.00001v1.pdf sample-data/papers/0000.00002v1.html \
	sample-data/papers/0000.00003v1.md

EXTRA_DIST = \
	bootstrap \
	sample-data/source/0000.00001v1.ms \
	tests/bench/bench.py tests/bench/corpus.py tests/bench/keys.py tests/bench/part_browser.py \
	tests/bench/part_formats.py tests/bench/part_growth.py tests/bench/part_inputs.py \
	tests/bench/part_marks.py tests/bench/part_papers.py tests/bench/part_peers.py \
	tests/bench/part_pictures.py tests/bench/part_ranking.py tests/bench/part_wide.py \
	tests/bench/peers.py tests/bench/process.py tests/bench/report.py tests/bench/ruff.toml \
	tests/bench/score tests/bench/score_links tests/bench/score_ranking \
	tests/bench/score_tables tests/bench/screen.py tests/bench/terminal.py \
	tests/bench/workspace.py \
	tests/fuzz/atom.c tests/fuzz/cache.c tests/fuzz/dialects.c tests/fuzz/dump.c \
	tests/fuzz/input.c tests/fuzz/maths.c tests/fuzz/pages.c tests/fuzz/paper.c \
	tests/fuzz/places.c tests/fuzz/query.c tests/fuzz/query.dict tests/fuzz/run.sh \
	tests/fuzz/settings.c \
	tests/marks/version1.jsonl tests/marks/version1.sql tests/marks/version2.sql \
	tests/report/layouts/assistant.md tests/report/layouts/cmt.txt \
	tests/report/layouts/copernicus.txt tests/report/layouts/easychair.txt \
	tests/report/layouts/edas.txt tests/report/layouts/forum.txt \
	tests/report/layouts/hotcrp.txt tests/report/layouts/ieee.txt \
	tests/report/layouts/journal.txt tests/report/layouts/mdpi.txt \
	tests/report/layouts/nature.md tests/report/layouts/ojs.txt \
	tests/report/layouts/papercept.txt tests/report/layouts/pasted.txt \
	tests/report/layouts/pcs.txt tests/report/layouts/physics.txt \
	tests/report/layouts/plos.txt tests/report/layouts/saved.eml \
	tests/report/layouts/scholarone.txt tests/report/layouts/short.txt \
	tests/report/layouts/springer.txt tests/report/layouts/start.txt \
	tests/report/layouts/tool.md
