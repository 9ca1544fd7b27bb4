#include "refdesk/page/tabs.h"
#include "support/reviews.h"

#include "support/support.h"

static Dossier *dossier_of(const char *json)
{
    Review *review = review_parse(json, strlen(json), nullptr);
    ck_assert_ptr_nonnull(review);
    return dossier_new(review);
}

static int occurrences(const char *text, const char *part)
{
    int count = 0;
    for (const char *at = text; (at = strstr(at, part)); at++)
        count++;
    return count;
}

/* Judged from the JSON itself: any string of several words is prose. */
static void assert_prose_stands_once(const char *key, json_object *value, const char *shown)
{
    if (strstr(key, "confidential") || g_str_has_suffix(key, "_meta") || strstr(key, "feed_") ||
        strstr(key, "fun_"))
        return;
    for (size_t i = 0; i < json_length(value); i++)
        assert_prose_stands_once(key, json_item(value, i), shown);
    if (json_object_is_type(value, json_type_object)) {
        json_object_iter member;
        json_object_object_foreachC (value, member)
            assert_prose_stands_once(member.key, member.val, shown);
    }
    g_autofree char *text = g_strdup(json_scalar(value, nullptr));
    if (text && strlen(g_strstrip(text)) > 70)
        ck_assert_msg(occurrences(shown, text) == 1, "%s stands %d times: %s", key,
                      occurrences(shown, text), text);
}

TEST_TIMES(every_piece_of_prose_can_be_read_once, 2)
{
    g_autofree char *folder = _i ? shared_path("records") : g_strdup(SAMPLES);
    g_autoptr(GDir) files = folder ? g_dir_open(folder, 0, nullptr) : nullptr;
    for (const char *name; files && (name = g_dir_read_name(files));) {
        if (!g_ascii_isdigit(*name))
            continue;
        g_autofree char *path = g_build_filename(folder, name, nullptr);
        g_autofree char *json = read_file(path);
        g_autoptr(Dossier) dossier = dossier_of(json);
        g_autoptr(GString) shown = g_string_new(nullptr);
        dossier->maths = false;
        for (Tab tab = 0; tab < TAB_RAW; tab++) {
            g_autoptr(Page) page = tab_page(dossier, tab);
            /* The card's clipped lines repeat the starts of comments. */
            for (guint i = 0; i < page->blocks->len && tab != TAB_PLACES; i++) {
                const Block *block = page_block_of(page, i);
                if (!block->clipped)
                    g_string_append_len(shown, page->text->str + block->range.start,
                                        (gssize)(block->range.end - block->range.start + 1));
                shown->str[shown->len - 1] = '\n';
            }
        }
        g_autoptr(json_object) record = review_tree(dossier->review, true);
        assert_prose_stands_once("", record, shown->str);
    }
}

TEST(null_blocks_leave_no_headings)
{
    g_autoptr(Dossier) dossier = dossier_of(
        "{\"lead\":\"Only this.\",\"skeptic_critique\":null,\"referee_report\":{\"summary\":\" \"},"
        "\"desk_editor\":{\"model\":\"m\"},\"pith_extraction\":{\"keywords\":[]}}");
    g_autoptr(Page) page = tabs_whole_review(dossier, true);
    ck_assert_str_eq(page->text->str, "A review with no id\n\nOnly this.");
}

TEST(unknown_shapes_are_shown_and_the_rebuttal_is_called_simulated)
{
    g_autoptr(Dossier) dossier =
        dossier_of("{\"author_rebuttal\":{\"responses\":[{\"the_reply\":\"We "
                   "agree.\"}],\"tokens_in\":777},\"lean_confirmation\":{\"lemmas\":3}}");
    g_autoptr(Page) page = tab_page(dossier, TAB_REPORTS);
    assert_contains(page->text->str,
                    "Simulated rebuttal, not by the authors\nresponses 1, the reply: We agree.");
    assert_contains(page->text->str, "lean confirmation, lemmas: 3");
    assert_lacks(page->text->str, "777");
}

static const char *const hidden_remarks[] = {
    "{\"referee_report\":{\"confidential_remarks\":\"SECRET\"}}",
    "{\"referee_report\":\"{\\\"confidential_remarks\\\":\\\"SECRET\\\"}\"}",
    "{\"referee_report\":\"{'confidential_remarks': 'SECRET'}\"}",
    "{\"referee_report.confidential_remarks\":\"SECRET\"}",
    "{\"rounds\":[{\"confidential_remarks\":[\"SECRET\"]}]}",
};

TEST_EACH(confidential_remarks_stay_hidden_wherever_they_stand, hidden_remarks)
{
    g_autoptr(Dossier) dossier = dossier_of(hidden_remarks[_i]);
    for (Tab tab = 0; tab < TAB_COUNT; tab++) {
        g_autoptr(Page) page = tab_page(dossier, tab);
        assert_lacks(page->text->str, "SECRET");
    }
    dossier->confidential = true;
    g_autoptr(Page) raw = tab_page(dossier, TAB_RAW);
    assert_contains(raw->text->str, "SECRET");
}
