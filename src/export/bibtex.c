#include "person.h"
#include "refdesk/base/hash.h"
#include "refdesk/base/text.h"
#include "refdesk/export/bibliography.h"
#include "refdesk/maths/tex.h"

#include <string.h>

static void append_text(GString *out, const char *text)
{
    tex_append_text(out, text, strlen(text));
}

/* Braces keep BibTeX from splitting a group's name at a comma or an "and" of its own. */
static void append_person(GString *out, const char *name)
{
    g_auto(Person) person = person_parse(name);
    const bool is_whole = person.is_group || !*person.given;
    append_text(g_string_append(out, is_whole ? "{" : ""), person.family);
    if (*person.suffix)
        append_text(g_string_append(out, is_whole ? " " : ", "), person.suffix);
    append_text(g_string_append(out, is_whole ? "}" : ", "), person.given);
}

static GString *open_field(GString *out, const char *name)
{
    return g_string_append(g_string_append(g_string_append(out, "  "), name), " = {");
}

static void append_verbatim(GString *out, const char *name, const char *text)
{
    if (*text)
        g_string_append(g_string_append(open_field(out, name), text), "},\n");
}

/* Of one clean line. */
static void append_field(GString *out, const char *name, const char *line)
{
    if (!*line)
        return;
    tex_append_prose(open_field(out, name), line, strlen(line));
    g_string_append(out, "},\n");
}

static void append_typed(GString *out, const char *name, const char *text)
{
    g_autofree char *line = *text ? text_line(text, -1) : nullptr;
    append_field(out, name, line ? line : "");
}

static void append_source(GString *out, const PaperCard *card)
{
    g_autofree char *name = card_name(card);
    g_autofree char *address = card_address(card);
    if (card_year(card))
        g_string_append_printf(out, "  year = {%d},\n", card_year(card));
    append_field(out, "howpublished", *card->arxiv.text ? name : card->venue);
    append_verbatim(out, "eprint", card->arxiv.text);
    append_verbatim(out, "archivePrefix", *card->arxiv.text ? "arXiv" : "");
    append_verbatim(out, "url", address ? address : "");
    append_field(out, "primaryClass", card->category);
}

static char *make_key(const PaperCard *card, guint count)
{
    if (*card->arxiv.text)
        return g_strconcat("arXiv:", card->arxiv.text, nullptr);
    if (!*card->key)
        return g_strdup_printf("unnamed:%u", count + 1);
    /* Keys ignore case and hold few signs, so a digest keeps apart what that would merge. */
    g_autofree char *plain =
        g_strcanon(g_strdup(card->key), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS ".-", '-');
    GString *key = g_string_append(g_string_new("review:"), plain);
    if (card->key[strspn(card->key, G_CSET_a_2_z G_CSET_DIGITS ".-")])
        g_string_append_printf(key, ":%06x", (unsigned)(hash_text(card->key) >> 40));
    return g_string_free(key, FALSE);
}

/* The fields that styles print. */
static void append_head(GString *out, const PaperCard *card, const char *key)
{
    g_string_append(g_string_append(g_string_append(out, "@misc{"), key), ",\n");
    for (char **name = card->authors; *name; name++) {
        append_person(g_string_append(out, name == card->authors ? "  author = {" : " and "),
                      *name);
        g_string_append(out, name[1] ? "" : "},\n");
    }
    if (!*card->authors)
        append_field(out, "key", key);
    const char *title = *card->title                       ? card->title
                        : *card->arxiv.text || !*card->key ? key
                                                           : card->key;
    tex_append_prose(g_string_append(out, "  title = {{"), title, strlen(title));
    append_source(g_string_append(out, "}},\n"), card);
}

void bibtex_append(GString *out, const PaperCard *card, GHashTable *written)
{
    g_string_append(out, g_hash_table_size(written) ? "\n" : "");
    char *key = make_key(card, g_hash_table_size(written));
    g_hash_table_add(written, key);
    g_autoptr(GString) entry = g_string_sized_new(512);
    append_head(entry, card, key);
    g_autoptr(GString) stand_ins = g_string_new(nullptr);
    tex_append_stand_ins(stand_ins, entry->str, written);
    if (stand_ins->len)
        g_string_append_printf(out, "@preamble{{%s}}\n", g_strchomp(stand_ins->str));
    g_string_append(out, entry->str);

    /* The usual styles print none of these, so private notes stay out of a bibliography. */
    const PaperMarks *marks = card->marks;
    g_autofree char *tags = *marks->tags ? text_join(marks->tags, ", ") : nullptr;
    append_field(out, "reviewsummary", card->summary);
    append_field(out, "mark", marks->decision ? decision_name(marks->decision) : "");
    append_typed(out, "keywords", tags ? tags : "");
    append_typed(out, "annote", marks->note);
    g_string_append(out, "}\n");
}
