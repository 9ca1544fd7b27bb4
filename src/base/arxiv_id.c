#include "refdesk/base/arxiv_id.h"

#include <stdlib.h>
#include <string.h>

constexpr char DIGITS[] = "0123456789";
constexpr char SPACES[] = " \t\r\n";

/* Passes the first of the beginnings, which | separates, that the text has in either case. */
static bool skip(const char **text, const char *beginnings)
{
    for (size_t length = 0; *beginnings; beginnings += length + (beginnings[length] == '|')) {
        length = strcspn(beginnings, "|");
        if (g_ascii_strncasecmp(*text, beginnings, length) == 0) {
            *text += length;
            return true;
        }
    }
    return false;
}

/* Of a site that names its pages by arXiv's ids. */
static bool skip_address(const char **text)
{
    const char *rest = *text;
    skip(&rest, "https://|http://");
    skip(&rest, "www.|export.|browse.|ar5iv.labs.|dx.");
    const bool is_address =
        skip(&rest, "doi.org/10.48550/|pith.science/paper/|huggingface.co/papers/") ||
        (skip(&rest, "arxiv.org/|ar5iv.org/|alphaxiv.org/") &&
         skip(&rest, "abs/|pdf/|html/|format/|src/|e-print/|overview/"));
    if (is_address)
        *text = rest;
    return is_address;
}

/* Both return where the id ends, or nullptr. */
static const char *read_new_id(const char *text, ArxivId *id)
{
    if (strspn(text, DIGITS) != 4 || text[4] != '.')
        return nullptr;
    const size_t length = 5 + strspn(text + 5, DIGITS);
    if (length != 9 && length != 10)
        return nullptr;
    memcpy(id->text, text, length);
    return text + length;
}

static const char *read_old_id(const char *text, ArxivId *id)
{
    constexpr size_t NUMBER_LENGTH = 7;
    const size_t archive = strspn(text, "abcdefghijklmnopqrstuvwxyz-");
    const char *rest = text + archive;
    /* The subject class in math.GT/0309136 is no part of the paper's identity. */
    if (rest[0] == '.' && g_ascii_isalpha(rest[1]) && g_ascii_isalpha(rest[2]))
        rest += 3;
    if (archive < 2 || archive > 16 || *text == '-' || !skip(&rest, "/|%2F") ||
        strspn(rest, DIGITS) != NUMBER_LENGTH)
        return nullptr;
    memcpy(id->text, text, archive);
    id->text[archive] = '/';
    memcpy(id->text + archive + 1, rest, NUMBER_LENGTH);
    return rest + NUMBER_LENGTH;
}

/* The margin of a paper goes on with " [cs.LG] 7 Dec 2024". */
static const char *skip_stamp(const char *text)
{
    const char *rest = text + strspn(text, SPACES);
    if (*rest != '[' || !strchr(rest, ']'))
        return text;
    rest = strchr(rest, ']') + 1;
    const char *month = rest + strspn(rest, " 0123456789");
    const bool has_date = month > rest + 1 && strspn(month, G_CSET_A_2_Z G_CSET_a_2_z) == 3 &&
                          month[3] == ' ' && strspn(month + 4, DIGITS) == 4;
    return has_date ? month + strlen("Dec 2024") : rest;
}

bool arxiv_id_parse(const char *text, ArxivId *id)
{
    *id = (ArxivId){};
    text += strspn(text, " \t\r\n<([");
    const bool is_bare = strspn(text, DIGITS) == 4;
    const bool is_address = !is_bare && skip_address(&text);
    /* As reference lists, DOIs and harvesters have it. */
    while (!is_bare &&
           skip(&text,
                "arxiv preprint |corr |abs/|doi:|10.48550/|oai:arxiv.org:|arxiv:|arxiv.|arxiv "))
        text += strspn(text, " ");
    const char *rest = g_ascii_isdigit(*text) ? read_new_id(text, id) : read_old_id(text, id);
    if (!rest)
        return false;
    if (!*rest)
        return true;
    const size_t digits = g_ascii_tolower(*rest) == 'v' ? strspn(rest + 1, DIGITS) : 0;
    if (digits >= 1 && digits <= 4) {
        id->version = (int)strtol(rest + 1, nullptr, 10);
        rest += 1 + digits;
    }
    skip(&rest, ".pdf");
    rest = is_address && *rest && strchr("/?#", *rest) ? rest + strcspn(rest, SPACES)
                                                       : skip_stamp(rest);
    return rest[strspn(rest, " \t\r\n>)].,;")] == '\0';
}
