#include "refdesk/index/word.h"

#include "refdesk/maths/maths.h"

typedef enum { CLASS_SEPARATOR, CLASS_SILENT, CLASS_LETTER, CLASS_SINGLE } CharacterClass;

static bool is_unspaced(gunichar character)
{
    switch (g_unichar_get_script(character)) {
    case G_UNICODE_SCRIPT_HAN:
    case G_UNICODE_SCRIPT_HIRAGANA:
    case G_UNICODE_SCRIPT_KATAKANA:
    case G_UNICODE_SCRIPT_HANGUL:
    case G_UNICODE_SCRIPT_THAI:
    case G_UNICODE_SCRIPT_LAO:
    case G_UNICODE_SCRIPT_KHMER:
    case G_UNICODE_SCRIPT_MYANMAR:
    case G_UNICODE_SCRIPT_TIBETAN:
        return true;
    default:
        return character == 0x30FC; /* the long vowel of both kana */
    }
}

static const char *greek_name(gunichar character)
{
    gunichar parts[G_UNICHAR_MAX_DECOMPOSITION_LENGTH];
    g_unichar_fully_decompose(character, TRUE, parts, G_N_ELEMENTS(parts));
    return text_greek_name(parts[0]);
}

static CharacterClass classify(gunichar character)
{
    const GUnicodeType type = g_unichar_type(character);
    const bool is_mark = g_unichar_ismark(character);
    if (is_mark || g_unichar_isalnum(character)) {
        if (is_unspaced(character) || greek_name(character))
            return CLASS_SINGLE;
        /* In the scripts of South Asia, marks are vowels rather than accents. */
        return !is_mark || (character >= 0x900 && character < 0xE00) ? CLASS_LETTER : CLASS_SILENT;
    }
    if (type == G_UNICODE_FORMAT)
        return character == 0x200B ? CLASS_SEPARATOR : CLASS_SILENT;
    const bool stands_in = character == 0xFFFD || (character >= 0x2400 && character < 0x2440);
    const bool is_symbol = type == G_UNICODE_MATH_SYMBOL || type == G_UNICODE_OTHER_SYMBOL;
    return is_symbol && !stands_in && character != 0x2212 ? CLASS_SINGLE : CLASS_SEPARATOR;
}

static void append(Word *word, const char *bytes, size_t length)
{
    length = MIN(length, WORD_LIMIT - word->length);
    memcpy(word->text + word->length, bytes, length);
    word->length += length;
}

static void append_character(Word *word, gunichar character)
{
    char bytes[6];
    append(word, bytes, (size_t)g_unichar_to_utf8(character, bytes));
}

/* Letters whose stroke or ligature Unicode does not take apart. */
static const char *plain_spelling(gunichar letter)
{
    static const struct {
        gunichar letter;
        const char *plain;
    } letters[] = {{0xDF, "ss"}, {0xE6, "ae"}, {0xF0, "d"},  {0xF8, "o"},  {0xFE, "th"},
                   {0x111, "d"}, {0x127, "h"}, {0x131, "i"}, {0x142, "l"}, {0x153, "oe"}};
    for (size_t i = 0; i < G_N_ELEMENTS(letters); i++) {
        if (letters[i].letter == letter)
            return letters[i].plain;
    }
    return nullptr;
}

static void append_letter(Word *word, gunichar character)
{
    gunichar parts[G_UNICHAR_MAX_DECOMPOSITION_LENGTH];
    const size_t count = g_unichar_fully_decompose(character, TRUE, parts, G_N_ELEMENTS(parts));
    for (size_t i = 0; i < count; i++) {
        const gunichar letter = g_unichar_tolower(parts[i]);
        const char *plain = plain_spelling(letter);
        if (plain)
            append(word, plain, strlen(plain));
        else if (classify(letter) == CLASS_LETTER)
            append_character(word, letter);
    }
}

/* Takes in one character beyond ASCII. Returns its size, or 0 where the word ends before it. */
static size_t read_character(Word *word, const char *text, size_t at, size_t length)
{
    gunichar character = 0;
    const size_t size = text_decode(text + at, length - at, &character);
    const CharacterClass class = classify(character);
    if (word->length && (class == CLASS_SEPARATOR || class == CLASS_SINGLE))
        return 0;
    const char *name =
        class == CLASS_SINGLE && g_unichar_isalpha(character) ? greek_name(character) : nullptr;
    if (name)
        append(word, name, strlen(name));
    else if (class == CLASS_SINGLE)
        append_character(word, character);
    else if (class == CLASS_LETTER)
        append_letter(word, character);
    word->single = class == CLASS_SINGLE;
    return size;
}

static bool is_ascii_alnum(char byte)
{
    return (guchar)((byte | 0x20) - 'a') < 26 || (guchar)(byte - '0') < 10;
}

/* Reads a short ASCII word whole. */
static bool read_short(Word *word, const char *text, size_t at)
{
    const ScanBlock block = scan_block(text + at);
    const size_t length = (size_t)__builtin_ctz(~scan_bits(word_ascii_bytes(block)));
    if (length == sizeof block || text[at + length] & 0x80)
        return false;
    const ScanBlock folded = word_cut_block(block | 0x20, (int)length);
    memcpy(word->text, &folded, sizeof folded);
    word->length = length;
    word->range = (TextRange){at, at + length};
    return true;
}

bool word_next(const char *text, size_t length, Word *word)
{
    size_t at = word->range.end;
    while (at < length && !is_ascii_alnum(text[at]) && !(text[at] & 0x80))
        at++;
    word->single = false;
    if (at + sizeof(ScanBlock) <= length && read_short(word, text, at))
        return true;
    word->length = 0;
    while (at < length && !word->single) {
        size_t size = 1;
        if (!word->length)
            word->range.start = at;
        if (is_ascii_alnum(text[at]))
            append(word, &(char){(char)(text[at] | 0x20)}, 1);
        else if (text[at] & 0x80)
            size = read_character(word, text, at, length);
        else if (word->length)
            size = 0;
        if (!size)
            break;
        at += size;
    }
    memset(word->text + word->length, 0, sizeof(ScanBlock));
    word->range.end = at;
    return word->length > 0;
}

const char *word_shown_text(const char *text, size_t *length, GString *scratch)
{
    if (!word_text_has_tex(text, *length))
        return text;
    maths_append_prose(g_string_truncate(scratch, 0), text, *length);
    *length = scratch->len;
    return scratch->str;
}

bool word_text_is_plain(const char *text, size_t length)
{
    for (size_t at = 0; at < length; at += sizeof(ScanBlock)) {
        const ScanBlock block = scan_block_within(text, at, length);
        if (scan_bits((ScanBlock)((block < 0) | (block == '\\') | (block == '$') | (block == '{'))))
            return false;
    }
    return true;
}

void word_append_folded(GString *out, const char *text, size_t length)
{
    g_autoptr(GString) scratch = g_string_new(nullptr);
    text = word_shown_text(text, &length, scratch);
    for (size_t at = 0; at < length;) {
        if (!(text[at] & 0x80)) {
            g_string_append_c(out, g_ascii_isupper(text[at]) ? (char)(text[at] | 0x20) : text[at]);
            at++;
            continue;
        }
        Word letter = {};
        const size_t size = read_character(&letter, text, at, length);
        if (letter.length || g_unichar_ismark(g_utf8_get_char(text + at)))
            g_string_append_len(out, letter.text, (gssize)letter.length);
        else
            g_string_append_len(out, text + at, (gssize)size);
        at += size;
    }
}
