#include "person.h"
#include "refdesk/export/bibliography.h"
#include "refdesk/maths/maths.h"

#include <string.h>

/* A value is one line, so that no text can pass for a tag. `text` may be nullptr. */
static void append_tag(GString *out, const char *tag, const char *prefix, const char *text)
{
    g_autofree char *line = text_line(text ? text : "", -1);
    if (!*line)
        return;
    g_string_append_printf(out, "%s  - %s", tag, prefix);
    maths_append_prose(out, line, strlen(line));
    g_string_append(out, "\r\n");
}

static void append_author(GString *out, const char *name)
{
    g_auto(Person) person = person_parse(name);
    g_autofree char *line = g_strconcat(person.family, *person.given ? ", " : "", person.given,
                                        *person.suffix ? ", " : "", person.suffix, nullptr);
    append_tag(out, "AU", "", line);
}

void ris_append(GString *out, const PaperCard *card)
{
    g_autofree char *name = card_name(card);
    g_autofree char *address = card_address(card);
    g_autofree char *year = card_year(card) ? g_strdup_printf("%d", card_year(card)) : nullptr;
    const PaperMarks *marks = card->marks;
    append_tag(out, "TY", "", "JOUR");
    append_tag(out, "TI", "", *card->title ? card->title : name);
    for (char **author = card->authors; *author; author++)
        append_author(out, *author);
    append_tag(out, "PY", "", year);
    append_tag(out, "T2", "", *card->arxiv.text ? "arXiv" : card->venue);
    append_tag(out, "AN", "", name);
    append_tag(out, "DO", "10.48550/arXiv.", card->arxiv.text);
    append_tag(out, "UR", "", address);
    append_tag(out, "AB", "From the review: ", card->summary);
    for (const char *const *tag = marks->tags; *tag; tag++)
        append_tag(out, "KW", "", *tag);
    append_tag(out, "N1", "Mark: ", marks->decision ? decision_name(marks->decision) : "");
    append_tag(out, "N1", "", marks->note);
    g_string_append(out, "ER  - \r\n\r\n");
}
