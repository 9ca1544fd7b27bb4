#include "refdesk/base/arxiv_id.h"

#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"
#define SPACES " \t\r\n"

static bool skip(const char **text, const char *prefix)
{
    const size_t length = strlen(prefix);
    if (g_ascii_strncasecmp(*text, prefix, length) != 0)
        return false;
    *text += length;
    return true;
}

static bool skip_address(const char **text)
{
    const char *rest = *text;
    (void)(skip(&rest, "https://") || skip(&rest, "http://"));
    (void)(skip(&rest, "www.") || skip(&rest, "export."));
    const bool is_address = skip(&rest, "doi.org/10.48550/arxiv.") ||
                            (skip(&rest, "arxiv.org/") &&
                             (skip(&rest, "abs/") || skip(&rest, "pdf/") || skip(&rest, "html/")));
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
    const size_t archive = strspn(text, "abcdefghijklmnopqrstuvwxyz-");
    const char *rest = text + archive;
    /* The subject class in math.GT/0309136 is no part of the paper's identity. */
    if (rest[0] == '.' && g_ascii_isalpha(rest[1]) && g_ascii_isalpha(rest[2]))
        rest += 3;
    if (archive < 2 || archive > 16 || *text == '-' || *rest != '/' ||
        strspn(rest + 1, DIGITS) != 7)
        return nullptr;
    memcpy(id->text, text, archive);
    memcpy(id->text + archive, rest, 8);
    return rest + 8;
}

bool arxiv_id_parse(const char *text, ArxivId *id)
{
    *id = (ArxivId){0};
    text += strspn(text, SPACES);
    const bool is_address = skip_address(&text);
    if (skip(&text, "arxiv:"))
        text += strspn(text, " ");
    const char *rest = g_ascii_isdigit(*text) ? read_new_id(text, id) : read_old_id(text, id);
    if (!rest)
        return false;
    const size_t digits = *rest == 'v' ? strspn(rest + 1, DIGITS) : 0;
    if (digits >= 1 && digits <= 4) {
        id->version = (int)strtol(rest + 1, nullptr, 10);
        rest += 1 + digits;
    }
    skip(&rest, ".pdf");
    if (is_address && *rest && strchr("/?#", *rest))
        return true;
    return rest[strspn(rest, SPACES)] == '\0';
}
