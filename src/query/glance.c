#include "glance.h"

#include "refdesk/input/scan.h"

/* Errs only towards true: the other words follow, with nothing but escapes and marks between. */
static bool may_follow(const Phrase *phrase, const char *at, const char *end)
{
    for (guint next = 1; next < phrase->words->len;) {
        const Word *word = phrase_word(phrase, next);
        if (at >= end)
            return false;
        if (!g_ascii_isalnum(*at)) {
            at++;
        } else if (g_ascii_strncasecmp(at, word->text, word->length) == 0) {
            at += word->length;
            next++;
        } else if (at[-1] == '\\') {
            at += *at == 'u' ? strlen("u00e9") : 1;
        } else {
            return false;
        }
    }
    return true;
}

static const char *next_candidate(const Phrase *phrase, const char *at, const char *end)
{
    const Word *first = phrase_word(phrase, 0);
    while ((at = phrase_seek_word(first, at, end)) && !may_follow(phrase, at + first->length, end))
        at++;
    return at;
}

/* Goes through a record's strings, knowing the keys that lead to each. */
typedef struct {
    const char *at;
    Spelling keys[REVIEW_PATH_DEPTH];
    size_t depth;
} Walk;

/* The text of the string value that `target` lies in, or none. Targets come in order. */
static Spelling walk_to(Walk *walk, const char *target)
{
    Scan scan = {0};
    while (walk->at && walk->at <= target) {
        const char *start = walk->at++;
        if (*start != '"') {
            walk->depth += (size_t)((*start == '{') - (*start == '}'));
            continue;
        }
        if (!(walk->at = scan_string(&scan, start)))
            break;
        const Spelling string = {.bytes = start + 1, .length = (size_t)(walk->at - start) - 2};
        while (scan_is_space(*walk->at))
            walk->at++;
        if (*walk->at != ':' && walk->at > target)
            return string;
        if (*walk->at == ':' && walk->depth - 1 < REVIEW_PATH_DEPTH)
            walk->keys[walk->depth - 1] = string;
    }
    return (Spelling){0};
}

static bool is_prose_with(const Walk *walk, Spelling string, const Phrase *phrase, unsigned parts)
{
    const Role role = review_role_at(walk->keys, walk->depth);
    if (role == ROLE_COUNT || !(parts & 1U << role_info(role)->part))
        return false;
    g_autoptr(GString) text = g_string_sized_new(string.length);
    /* A block that is packed into a string is not prose as it stands. */
    return scan_unescape(text, string.bytes, string.length) &&
           !strchr("{[", text->str[strspn(text->str, " \t\r\n")]) &&
           phrase_is_in(phrase, text->str, text->len);
}

Truth glance_for_phrase(const GString *record, const Phrase *phrase, unsigned parts, bool literal)
{
    const char *end = record->str + record->len;
    Walk walk = {.at = record->str};
    Truth truth = literal ? TRUTH_NO : TRUTH_MAYBE;
    for (const char *at = record->str; at && (at = next_candidate(phrase, at, end)); at = walk.at) {
        const Spelling string = walk_to(&walk, at);
        if (string.bytes && is_prose_with(&walk, string, phrase, parts))
            return TRUTH_YES;
        truth = TRUTH_MAYBE;
    }
    return truth;
}
