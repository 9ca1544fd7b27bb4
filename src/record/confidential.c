#include "refdesk/record/confidential.h"

static const char word[] = "confidential";
constexpr size_t WORD_LENGTH = sizeof word - 1;
/* Shorter remarks, such as "None.", may stand in other text by chance. */
constexpr size_t SHORTEST_COPY = 32;
constexpr size_t COPIES_SOUGHT = 8;
constexpr size_t LONGEST_NAME = 80;

/* In any letter case. It first looks for two of the bytes, of which one is the last. */
[[gnu::always_inline]] static inline const char *find_text(const char *text, const char *end,
                                                           const char *sought, size_t length)
{
    const signed char early = (signed char)(sought[length / 4] | 0x20);
    const signed char late = (signed char)(sought[length - 1] | 0x20);
    for (const char *at = text; end - at >= (ptrdiff_t)length; at += sizeof(ScanBlock)) {
        const size_t left = (size_t)(end - at);
        const ScanBlock first = scan_block_within(at, length / 4, left) | 0x20;
        const ScanBlock last = scan_block_within(at, length - 1, left) | 0x20;
        for (unsigned bits = scan_bits((ScanBlock)((first == early) & (last == late))); bits;
             bits &= bits - 1) {
            const char *start = at + __builtin_ctz(bits);
            if (start + length <= end && g_ascii_strncasecmp(start, sought, length) == 0)
                return start;
        }
    }
    return nullptr;
}

static const char *find_word(const char *text, const char *end)
{
    return find_text(text, end, word, WORD_LENGTH);
}

static const char *skip_any(const char *at, const char *end, const char *bytes)
{
    while (at < end && *at && strchr(bytes, *at))
        at++;
    return at;
}

static bool starts_with(const char *at, const char *end, const char *start)
{
    return (size_t)(end - at) >= strlen(start) &&
           g_ascii_strncasecmp(at, start, strlen(start)) == 0;
}

/* Where a name such as "confidential remarks to the editor" ends; nullptr for other uses. */
static const char *end_of_name(const char *found, const char *end)
{
    static const char *const nouns[] = {"remark", "comment", "note", "to the ed", "to ed", "to_"};
    const char *at = skip_any(found + WORD_LENGTH, end, " _-");
    for (size_t i = 0; i < G_N_ELEMENTS(nouns); i++) {
        if (!starts_with(at, end, nouns[i]))
            continue;
        end = end - at > (ptrdiff_t)LONGEST_NAME ? at + LONGEST_NAME : end;
        while (at < end && (g_ascii_isalpha(*at) || (*at && strchr(" _-()/", *at))))
            at++;
        return at;
    }
    return nullptr;
}

static bool starts_line(const char *text, const char *at)
{
    while (at > text && at[-1] && strchr(" #*_=-[<(0123456789.", at[-1]))
        at--;
    return at == text || at[-1] == '\n' || (at - text >= 2 && at[-2] == '\\' && at[-1] == 'n');
}

static bool ends_line(const char *at, const char *end)
{
    at = skip_any(at, end, "* \r]");
    return starts_with(at, end, "\n") || starts_with(at, end, "\\n") || starts_with(at, end, "\\r");
}

static bool is_key_or_heading(const char *text, const char *found, const char *end)
{
    const char *name_end = end_of_name(found, end);
    const char *after = found + WORD_LENGTH;
    /* No prose spells it confidential_remarks or confidentialRemarks. */
    if (name_end && *after != ' ' && *after != '-')
        return true;
    const bool is_aside = found > text && found[-1] == '(' && starts_with(after, end, ")");
    const char *rest = name_end ? name_end : after + is_aside;
    if (starts_with(skip_any(rest, end, "\\\"'* ]"), end, ":"))
        return name_end || is_aside || strchr("\\\"'", *after) || starts_line(text, found) ||
               found[-1] == '_';
    return ends_line(rest, end) && (is_aside || starts_line(text, found));
}

static bool has_heading(const char *text, const char *end)
{
    for (const char *at = text; (at = find_word(at, end)); at += WORD_LENGTH) {
        if (is_key_or_heading(text, at, end))
            return true;
    }
    return false;
}

/* The letter that stands at `at` as the rest of an escape, or 0. */
static char escaped_letter(const char *at, const char *end)
{
    if (end - at < (ptrdiff_t)strlen("u0063") || memcmp(at, "u00", 3) != 0 ||
        !g_ascii_isdigit(at[3]) || !g_ascii_isxdigit(at[4]))
        return '\0';
    const char letter = (char)((at[3] - '0') * 16 + g_ascii_xdigit_value(at[4]));
    return g_ascii_isalpha(letter) || letter == '_' ? letter : '\0';
}

bool confidential_is_in(const char *text, size_t length)
{
    const char *end = text + length;
    if (length <= WORD_LENGTH)
        return false;
    const char *done = text;
    g_autoptr(GString) plain = nullptr;
    /* Each packing doubles the backslashes of an escape. */
    for (const char *at = text; (at = memchr(at, '\\', (size_t)(end - at)));) {
        const char *escape = at;
        const char letter = escaped_letter(at = skip_any(at, end, "\\"), end);
        if (!letter)
            continue;
        plain = plain ? plain : g_string_new(nullptr);
        g_string_append_c(g_string_append_len(plain, done, escape - done), letter);
        done = at + strlen("u0063");
    }
    if (!plain)
        return has_heading(text, end);
    g_string_append_len(plain, done, end - done);
    return has_heading(plain->str, plain->str + plain->len);
}

static bool has_confidential_key(const TapeNode *node)
{
    if (!node->key_has_escapes)
        return node->key && find_word(node->key, node->key + node->key_length);
    g_autoptr(GString) key = g_string_new(nullptr);
    tape_append_key(key, node);
    return find_word(key->str, key->str + key->len);
}

static bool is_label(const TapeNode *node)
{
    if (node->kind != TAPE_STRING || node->length > LONGEST_NAME)
        return false;
    const char *end = node->bytes + node->length - 1;
    const char *name_end =
        starts_with(node->bytes + 1, end, word) ? end_of_name(node->bytes + 1, end) : nullptr;
    return name_end && skip_any(name_end, end, ": ") == end;
}

/* As in {"name": "Confidential remarks", "value": "..."} or ["confidential_remarks", "..."]. */
static bool is_labelled(const TapeNode *node)
{
    const TapeNode *first = tape_first(node);
    if (first && !first->key)
        return is_label(first) && confidential_is_in(first->bytes, first->length);
    for (const TapeNode *each = first; each; each = tape_next(node, each)) {
        if (is_label(each))
            return true;
    }
    return false;
}

bool dialect_withholds(const Dialect *dialect, const TapeNode *holder, const TapeNode *member)
{
    if (!member)
        return false;
    return has_confidential_key(member) ||
           (member->kind == TAPE_STRING ? confidential_is_in(member->bytes + 1, member->length - 2)
                                        : is_labelled(member)) ||
           (dialect->restricts && member->key && dialect->restricts(holder, member));
}

typedef struct {
    const Dialect *dialect;
    const TapeNode *first;
    const TapeNode *end;
    const TapeNode *remarks[COPIES_SOUGHT];
    size_t count;
    bool may_have_copies; /* some text in the range is long enough to hold one */
} Withholding;

static void mark_under(Withholding *withholding, TapeNode *holder)
{
    for (TapeNode *each = holder + 1; each < holder + holder->span; each += each->span) {
        const bool is_aside = each + each->span <= withholding->first || each >= withholding->end;
        if (is_aside &&
            (!withholding->may_have_copies || (each->span == 1 && !has_confidential_key(each))))
            continue;
        if (!dialect_withholds(withholding->dialect, holder, each)) {
            mark_under(withholding, each);
            continue;
        }
        const bool is_named = has_confidential_key(each);
        for (TapeNode *inner = each; inner < each + each->span; inner++) {
            inner->withheld = true;
            if (is_named && inner->kind == TAPE_STRING && inner->length >= SHORTEST_COPY + 2 &&
                (inner == each || !inner->key || !withholding->dialect->box ||
                 tape_has_key(inner, withholding->dialect->box)) &&
                memchr(inner->bytes, ' ', inner->length) && withholding->count < COPIES_SOUGHT)
                withholding->remarks[withholding->count++] = inner;
        }
    }
}

void confidential_mark(const Dialect *dialect, TapeNode *top, const TapeNode *first,
                       const TapeNode *end)
{
    Withholding withholding = {.dialect = dialect, .first = first, .end = end};
    for (const TapeNode *each = first; each < end && !withholding.may_have_copies; each++)
        withholding.may_have_copies = each->kind == TAPE_STRING && each->length >= SHORTEST_COPY;
    mark_under(&withholding, top);
    for (size_t i = 0; i < withholding.count; i++) {
        const TapeNode *remark = withholding.remarks[i];
        for (TapeNode *each = top + (first - top); each < end; each++) {
            if (each->kind == TAPE_STRING && !each->withheld && each->length >= remark->length &&
                find_text(each->bytes, each->bytes + each->length, remark->bytes + 1,
                          SHORTEST_COPY))
                each->withheld =
                    memmem(each->bytes, each->length, remark->bytes + 1, remark->length - 2);
        }
    }
}
