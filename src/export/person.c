#include "person.h"

#include "refdesk/maths/maths.h"

#include <string.h>

static bool is_suffix(const char *word)
{
    static const char *const suffixes[] = {"Jr", "Jr.", "Sr", "Sr.", "II", "III", "IV", nullptr};
    return g_strv_contains(suffixes, word);
}

static bool names_group(char **words)
{
    static const char *const signs[] = {"and",        "collaboration", "collaborations",
                                        "consortium", "team",          "group",
                                        "project",    "committee",     nullptr};
    for (; *words; words++) {
        g_autofree char *lower = g_ascii_strdown(*words, -1);
        if (g_strv_contains(signs, lower))
            return true;
    }
    return false;
}

/* Cuts a suffix off the end of the name, with any comma before it. */
static char *take_suffix(GString *name)
{
    const char *last = strrchr(name->str, ' ');
    if (!last || !is_suffix(last + 1))
        return g_strdup("");
    char *suffix = g_strdup(last + 1);
    g_string_truncate(name, (size_t)(last - name->str) - (last > name->str && last[-1] == ','));
    return suffix;
}

/* The family name starts at the first word in lower case, or else is the last word. */
static const char *find_family(const char *name)
{
    const char *word = name;
    for (const char *space; (space = strchr(word, ' ')); word = space + 1) {
        if (word > name && g_unichar_islower(g_utf8_get_char(word)))
            break;
    }
    return word;
}

Person person_parse(const char *name)
{
    g_autoptr(GString) shown = g_string_new(nullptr);
    maths_append_prose(shown, name, strlen(name));
    g_string_replace(shown, "~", " ", 0);
    g_auto(GStrv) words = g_strsplit(shown->str, " ", -1);
    const char *comma = strchr(shown->str, ',');
    if (names_group(words) || comma != strrchr(shown->str, ','))
        return (Person){g_strdup(""), g_strdup(shown->str), g_strdup(""), .is_group = true};
    Person person = {.suffix = take_suffix(shown)};
    comma = strchr(shown->str, ',');
    const char *family = comma ? shown->str : find_family(shown->str);
    person.given = g_strstrip(comma ? g_strdup(comma + 1)
                                    : g_strndup(shown->str, (size_t)(family - shown->str)));
    person.family = g_strndup(family, strcspn(family, ","));
    return person;
}

void person_clear(Person *person)
{
    g_free(person->given);
    g_free(person->family);
    g_free(person->suffix);
}
