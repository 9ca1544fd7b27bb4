/* Backslashes also stand in paths, patterns and escaped quotations, which must stay as typed. */
#include "commands.h"

#include "symbols.h"

#include <string.h>

/* How far a closing brace or quotation mark is sought, which keeps finding linear. */
constexpr size_t REACH = 200;

/* Like strspn for letters, in text that need not end with NUL. */
static size_t count_letters(const char *at, const char *end)
{
    const char *start = at;
    while (at < end && g_ascii_isalpha(*at))
        at++;
    return (size_t)(at - start);
}

static bool stands(const char *at, const char *end, const char *choices)
{
    return at < end && *at && strchr(choices, *at);
}

/* Past the group that starts here, or nullptr. */
static const char *skip_group(const char *at, const char *end)
{
    if (!stands(at, end, "{"))
        return nullptr;
    for (int depth = 0; at < end && *at != '\n'; at++) {
        depth += (*at == '{') - (*at == '}');
        if (depth == 0)
            return at + 1;
    }
    return nullptr;
}

/* Past "o" or "\i", or nullptr. */
static const char *skip_letter(const char *at, const char *end)
{
    if (stands(at, end, "\\") && stands(at + 1, end, "ij") && count_letters(at + 1, end) == 1)
        return at + 2;
    return count_letters(at, end) ? at + 1 : nullptr;
}

static const char *skip_braced_letter(const char *at, const char *end)
{
    const char *past = stands(at, end, "{") ? skip_letter(at + 1, end) : nullptr;
    return past && stands(past, end, "}") ? past + 1 : nullptr;
}

static bool closes_quotation(const char *at, const char *end, char mark)
{
    for (; at + 1 < end; at++) {
        if (at[0] == '\\' && at[1] == mark)
            return !count_letters(at + 2, end);
    }
    return false;
}

/* Without braces, only the letters that some language puts under that accent count. */
static const char *skip_bare_letter(const char *mark, const char *end, bool starts_word)
{
    static const char *const letters[128] = {
        ['"'] = "aeiouy", ['\''] = "aeiouycnsz", ['`'] = "aeiou", ['^'] = "aeiou",
        ['~'] = "ano",    ['='] = "aeiou",       ['.'] = "z"};
    const char *letter = mark + 1;
    const char *past = skip_letter(letter, end);
    if (!past || !letters[(guchar)*mark] ||
        (starts_word && strchr("\"'`", *mark) && closes_quotation(past, end, *mark)))
        return nullptr;
    if (*letter == '\\')
        return past + (stands(past, end, " ") && count_letters(past + 1, end));
    const bool is_ending = !count_letters(past, end) && strchr("sz", *letter);
    return strchr(letters[(guchar)*mark], g_ascii_tolower(*letter)) && !is_ending ? past : nullptr;
}

static const char *skip_accented(const char *mark, const char *end, bool starts_word,
                                 bool is_braced)
{
    const char *past = skip_braced_letter(mark + 1, end);
    if (past)
        return past;
    if (!g_ascii_isalpha(*mark))
        return is_braced ? skip_letter(mark + 1, end) : skip_bare_letter(mark, end, starts_word);
    const bool is_likely = is_braced || (strchr("cv", *mark) && stands(mark + 2, end, "cszrCSZ"));
    return is_likely && stands(mark + 1, end, " ") ? skip_letter(mark + 2, end) : nullptr;
}

/* `name` follows a backslash, which follows a brace where `is_braced`. */
static const char *skip_command(const char *name, const char *end, bool starts_word, bool is_braced)
{
    const size_t length = MAX(count_letters(name, end), 1);
    const char *past = name + length;
    if (stands(name, end, "%&#_"))
        return past;
    MathsKind kind = MATHS_NOTHING;
    const MathsSymbol *symbol = name < end ? maths_symbol(name, length, &kind) : nullptr;
    if (kind == MATHS_TEXT_ACCENT)
        return skip_accented(name, end, starts_word, is_braced);
    if (kind == MATHS_FONT && *symbol->text == FONT_TEXT)
        return skip_group(past, end);
    if (kind != MATHS_TEXT_LETTER)
        return nullptr;
    if (stands(past, end, "{") && stands(past + 1, end, "}"))
        return past + 2;
    if (is_braced)
        return past;
    if (starts_word && !g_ascii_isupper(*name))
        return nullptr;
    /* TeX drops the space after a command, but a capital after it starts the next name. */
    const bool goes_on = stands(past, end, " ") && stands(past + 1, end, G_CSET_a_2_z);
    return stands(past, end, "\\") ? nullptr : past + goes_on;
}

static bool is_switch(const char *name, const char *end)
{
    MathsKind kind = MATHS_NOTHING;
    return maths_symbol(name, count_letters(name, end), &kind) && kind == MATHS_SWITCH;
}

size_t text_command_length(const char *text, size_t length, size_t at)
{
    const char *start = text + at;
    const char *end = start + MIN(length - at, REACH);
    const bool is_braced = *start == '{';
    if (!stands(start + is_braced, end, "\\"))
        return 0;
    const char *name = start + is_braced + 1;
    const bool starts_word = at == 0 || !g_ascii_isalpha(start[-1]);
    const char *past = skip_command(name, end, starts_word, is_braced);
    if (is_braced && is_switch(name, end))
        past = skip_group(start, end);
    else if (is_braced)
        past = past && stands(past, end, "}") ? past + 1 : nullptr;
    return past ? (size_t)(past - start) : 0;
}
