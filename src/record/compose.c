#include "composer.h"

#include "finder.h"
#include "refdesk/base/text.h"
#include "refdesk/record/record.h"

/* Every passage repeats the keys above it, so their length is bounded. */
constexpr size_t KEY_BYTES_SHOWN = 64;

Review *compose_review(Composer *composer)
{
    return composer->review;
}

static const char *keep_measured(Composer *composer, const char *text, gssize length, size_t *kept)
{
    size_t size = !text ? 0 : length < 0 ? strlen(text) : (size_t)length;
    if (size && text_plain_length(text, size) < size) {
        text_append_clean(g_string_truncate(composer->text, 0), text, (gssize)size);
        text = composer->text->str;
        size = composer->text->len;
    }
    for (; size && g_ascii_isspace(*text); size--)
        text++;
    while (size && g_ascii_isspace(text[size - 1]))
        size--;
    *kept = size;
    return size ? g_string_chunk_insert_len(composer->review->strings, text, (gssize)size) : "";
}

const char *compose_keep(Composer *composer, const char *text, gssize length)
{
    return keep_measured(composer, text, length, &(size_t){});
}

const char *compose_keep_scalar(Composer *composer, const TapeNode *value)
{
    size_t length = 0;
    const char *text = tape_scalar(value, composer->scratch, &length);
    return text && !value->withheld ? compose_keep(composer, text, (gssize)length) : "";
}

size_t compose_enter(Composer *composer, const TapeNode *member)
{
    GString *path = composer->path;
    const size_t outside = path->len;
    if (!member || !member->key || composer->only_passages)
        return outside;
    if (outside)
        g_string_append_c(path, '.');
    GString *key = g_string_truncate(composer->scratch, 0);
    tape_append_key(key, member);
    text_append_line(path, key->str, (gssize)MIN(key->len, KEY_BYTES_SHOWN));
    return outside;
}

void compose_leave(Composer *composer, size_t outside)
{
    if (composer->path->len > outside)
        g_string_truncate(composer->path, outside);
}

static size_t enter_item(Composer *composer, size_t position)
{
    const size_t outside = composer->path->len;
    if (composer->only_passages)
        return outside;
    g_string_append(composer->path, "[]");
    do
        g_string_insert_c(composer->path, (gssize)outside + 1, (char)('0' + position % 10));
    while (position /= 10);
    return outside;
}

void compose_voice(Composer *composer, const Voice *voice)
{
    Voice copy = *voice;
    const char **const strings[] = {&copy.name,   &copy.heading,    &copy.author, &copy.position,
                                    &copy.rating, &copy.confidence, &copy.id,     &copy.replyto};
    for (size_t i = 0; i < G_N_ELEMENTS(strings); i++)
        *strings[i] = compose_keep(composer, *strings[i], -1);
    copy.path = compose_keep(composer, composer->path->str, -1);
    copy.markdown |= composer->dialect->markdown;
    composer->voice = (int)composer->review->voices->len;
    g_array_append_val(composer->review->voices, copy);
}

Voice *compose_speaker(Composer *composer)
{
    const Facts *facts = &composer->review->facts;
    if (composer->voice < 0)
        compose_voice(composer, &(Voice){.kind = VOICE_REFEREE,
                                         .name = *facts->reviewer ? facts->reviewer : "referee",
                                         .heading = "Referee's report",
                                         .author = facts->model,
                                         .position = facts->verdict,
                                         .confidence = facts->confidence});
    return &g_array_index(composer->review->voices, Voice, composer->voice);
}

int compose_passage(Composer *composer, Role role, const char *heading, const char *text,
                    gssize length)
{
    Review *review = composer->review;
    Passage passage = {.role = role, .item = -1};
    passage.text = keep_measured(composer, text, length, &passage.length);
    if (!passage.length)
        return -1;
    passage.markdown = compose_speaker(composer)->markdown;
    passage.voice = composer->voice;
    passage.heading = heading && *heading ? compose_keep(composer, heading, -1) : nullptr;
    passage.path = !composer->path->len
                       ? ""
                       : g_string_chunk_insert_len(review->strings, composer->path->str,
                                                   (gssize)composer->path->len);
    const int index = (int)review->passages->len;
    int *part = role == ROLE_LOCATOR   ? &composer->comment.locator
                : role == ROLE_COMMENT ? &composer->comment.body
                : role == ROLE_QUOTE   ? &composer->comment.quote
                                       : nullptr;
    if (part && composer->in_comment) {
        passage.item = (int)review->comments->len;
        *part = *part < 0 ? index : *part;
    }
    g_array_append_val(review->passages, passage);
    return index;
}

int compose_scalar(Composer *composer, const TapeNode *value, Role role, const char *heading)
{
    size_t length = 0;
    const char *text = tape_scalar(value, composer->scratch, &length);
    return text && !value->withheld ? compose_passage(composer, role, heading, text, (gssize)length)
                                    : -1;
}

void compose_answer(Composer *composer, const char *name, const char *value)
{
    Answer answer = {.value = compose_keep(composer, value, -1)};
    if (!*answer.value)
        return;
    compose_speaker(composer);
    answer.voice = composer->voice;
    answer.name = compose_keep(composer, name, -1);
    g_array_append_val(composer->review->answers, answer);
}

void compose_remark(Composer *composer, const char *heading, const char *text)
{
    const Remark remark = {MAX(composer->voice, 0), compose_keep(composer, heading, -1),
                           compose_keep(composer, text, -1)};
    g_array_append_vals(composer->review->confidential, &remark, *remark.text != '\0');
}

void compose_comment_begin(Composer *composer, bool major)
{
    composer->in_comment = true;
    composer->comment = (Comment){.major = major, .locator = -1, .body = -1, .quote = -1};
}

void compose_comment_end(Composer *composer)
{
    Comment *comment = &composer->comment;
    composer->in_comment = false;
    comment->voice = composer->voice;
    if (comment->locator >= 0 || comment->body >= 0 || comment->quote >= 0)
        g_array_append_vals(composer->review->comments, comment, 1);
}

static bool has_affix(const TapeNode *member, const char *affix, bool at_end)
{
    const size_t length = strlen(affix);
    return member->key_length >= length &&
           memcmp(member->key + (at_end ? member->key_length - length : 0), affix, length) == 0;
}

/* What a model's interface tells of a call, and this program's own member. */
static bool is_bookkeeping(const TapeNode *member)
{
    static const char *const keys[] = {"model",  "duration_ms", "cost_usd",       "temperature",
                                       "effort", "raw_usage",   RECORD_EXPORT_KEY};
    bool found = has_affix(member, "tokens_", false) || has_affix(member, "_tokens", true) ||
                 has_affix(member, "_meta", true);
    for (size_t i = 0; !found && i < G_N_ELEMENTS(keys); i++)
        found = tape_has_key(member, keys[i]);
    return found;
}

void compose_value(Composer *composer, const TapeNode *value, Role role, const char *heading)
{
    compose_scalar(composer, value, role, heading);
    size_t position = 0;
    for (const TapeNode *each = tape_first(value); each; each = tape_next(value, each)) {
        const size_t outside =
            each->key ? compose_enter(composer, each) : enter_item(composer, position++);
        if (!each->withheld && (!each->key || !is_bookkeeping(each)))
            compose_value(composer, each, role, heading);
        compose_leave(composer, outside);
    }
}

typedef struct {
    void (*visit)(Composer *composer, const TapeNode *item);
    const MemberRule *comments; /* where there is no `visit` */
} ListUse;

static void read_block(Composer *composer, const TapeNode *value, const MemberRule *rules,
                       Role bare)
{
    if (value->kind == TAPE_OBJECT)
        compose_members(composer, value, rules);
    else
        compose_value(composer, value, bare, nullptr);
}

static void read_item(Composer *composer, const TapeNode *item, const ListUse *use)
{
    if (item->withheld)
        return;
    if (!use->comments) {
        use->visit(composer, item);
        return;
    }
    compose_comment_begin(composer, use->comments->use == MEMBER_MAJORS);
    read_block(composer, item, use->comments->inside, ROLE_COMMENT);
    compose_comment_end(composer);
}

static void read_list(Composer *composer, const TapeNode *list, const ListUse *use)
{
    if (list && list->kind != TAPE_ARRAY) {
        read_item(composer, list, use);
        return;
    }
    size_t position = 0;
    for (const TapeNode *each = tape_first(list); each; each = tape_next(list, each)) {
        const size_t outside = enter_item(composer, position++);
        read_item(composer, each, use);
        compose_leave(composer, outside);
    }
}

void compose_each(Composer *composer, const TapeNode *list,
                  void (*visit)(Composer *composer, const TapeNode *item))
{
    read_list(composer, list, &(ListUse){.visit = visit});
}

static void read_answer(Composer *composer, const TapeNode *value, const char *name)
{
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    if (value->kind == TAPE_BOOLEAN)
        compose_answer(composer, name, *value->bytes == 't' ? "yes" : "no");
    else if (value->kind == TAPE_NUMBER && memchr(value->bytes, '.', value->length))
        compose_answer(composer, name,
                       g_ascii_formatd(number, sizeof number, "%g", tape_number(value)));
    else
        compose_answer(composer, name, compose_keep_scalar(composer, value));
}

static void read_member(Composer *composer, const TapeNode *member, const MemberRule *rule)
{
    const TapeNode *value = dialect_unbox(composer->dialect, member);
    if (value->withheld || value->kind == TAPE_NULL || rule->use == MEMBER_KNOWN)
        return;
    const size_t outside = compose_enter(composer, member);
    const int speaker = composer->voice;
    if (rule->read) {
        rule->read(composer, value);
    } else if (rule->use == MEMBER_PROSE) {
        compose_value(composer, value, rule->role, rule->name);
    } else if (rule->use == MEMBER_ANSWER) {
        read_answer(composer, value, rule->name);
    } else if (rule->use == MEMBER_AUTHOR) {
        compose_speaker(composer)->author = compose_keep_scalar(composer, value);
    } else if (rule->use == MEMBER_VOICE) {
        compose_voice(composer, rule->voice);
        read_block(composer, value, rule->inside, rule->role);
    } else {
        read_list(composer, value, &(ListUse){.comments = rule});
    }
    composer->voice = speaker < 0 ? composer->voice : speaker;
    compose_leave(composer, outside);
}

void compose_members(Composer *composer, const TapeNode *object, const MemberRule *rules)
{
    constexpr size_t RULE_LIMIT = 64;
    if (!tape_is(object, TAPE_OBJECT) || object->withheld)
        return;
    const TapeNode *known[RULE_LIMIT] = {};
    g_autoptr(GPtrArray) others = nullptr;
    for (const TapeNode *each = tape_first(object); each; each = tape_next(object, each)) {
        const MemberRule *rule = rules;
        while (rule && rule->key &&
               ((*rule->key != *each->key && !each->key_has_escapes) ||
                !tape_has_key(each, rule->key)))
            rule++;
        if (rule && rule->key) {
            g_assert(rule < rules + RULE_LIMIT);
            known[rule - rules] = each;
        } else if (!is_bookkeeping(each)) {
            others = others ? others : g_ptr_array_new();
            g_ptr_array_add(others, (void *)(uintptr_t)each);
        }
    }
    for (const MemberRule *rule = rules; rule && rule->key; rule++) {
        if (known[rule - rules])
            read_member(composer, known[rule - rules], rule);
    }
    for (guint i = 0; others && i < others->len; i++)
        read_member(composer, others->pdata[i], &(MemberRule){.role = ROLE_OTHER});
}

static void order_comments(Review *review)
{
    GArray *ordered = g_array_sized_new(FALSE, FALSE, sizeof(Comment), review->comments->len);
    g_autofree int *new_index = g_new(int, review->comments->len);
    for (int major = 1; major >= 0; major--) {
        int number = 0;
        for (guint i = 0; i < review->comments->len; i++) {
            Comment comment = g_array_index(review->comments, Comment, i);
            if (comment.major != major)
                continue;
            comment.number = ++number;
            new_index[i] = (int)ordered->len;
            g_array_append_val(ordered, comment);
        }
    }
    g_array_unref(review->comments);
    review->comments = ordered;
    for (guint i = 0; i < review->passages->len; i++) {
        Passage *passage = &g_array_index(review->passages, Passage, i);
        if (passage->item >= 0 && role_info(passage->role)->part == PART_COMMENTS)
            passage->item = new_index[passage->item];
    }
}

static void append_remark(const Composer *composer, GString *out, const TapeNode *node)
{
    const TapeNode *value = dialect_unbox(composer->dialect, node);
    const TapeNode *first = tape_first(value);
    /* A box may come with nothing but the list of who could have read it. */
    if (composer->dialect->box && value == node && tape_is(first, TAPE_ARRAY) && first->key &&
        !tape_next(value, first))
        return;
    tape_append_scalar(out, value);
    for (const TapeNode *each = tape_first(value); each; each = tape_next(value, each)) {
        if (out->len && out->str[out->len - 1] != '\n')
            g_string_append_c(out, '\n');
        tape_append_key(out, each);
        append_remark(composer, each->key ? g_string_append(out, ": ") : out, each);
    }
}

/* `named` is the nearest member above, boxes aside. */
static void gather_remarks(Composer *composer, const TapeNode *node, const TapeNode *named)
{
    const char *box = composer->dialect->box;
    named = node->key && !(box && tape_has_key(node, box)) ? node : named;
    if (!node->withheld) {
        for (const TapeNode *each = tape_first(node); each; each = tape_next(node, each))
            gather_remarks(composer, each, named);
        return;
    }
    g_autoptr(GString) text = g_string_new(nullptr);
    g_autofree char *heading = g_strdelimit(tape_key(named), "_", ' ');
    *heading = g_ascii_toupper(*heading);
    append_remark(composer, text, node);
    compose_remark(composer, heading, text->str);
}

void composer_finish(Composer *composer)
{
    compose_speaker(composer);
    order_comments(composer->review);
    const Voice *referee = review_find_voice(composer->review, VOICE_REFEREE);
    composer->voice = referee ? (int)(referee - review_voice(composer->review, 0)) : 0;
    if (!composer->only_passages)
        gather_remarks(composer, composer->review->top, nullptr);
}
