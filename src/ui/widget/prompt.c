#include "prompt.h"

#include "launch.h"
#include "line_edit.h"
#include "memory.h"
#include "title.h"

#include <string.h>

constexpr guint CANDIDATES_SHOWN = 12;
constexpr int MOST_LINES = 6;

struct Prompt {
    Message *message;
    const Host *host;
    const PromptKind *kind;
    void *owner;
    char *label;
    char *subject; /* or nullptr */
    char *initial;
    LineEdit edit;
    bool changed; /* and the kind has not been told yet */
    GPtrArray *completions;
    guint completion;
    size_t completion_start;
    GPtrArray *history;
    guint history_position;
    char *draft; /* what was typed before going into the history */
};

Prompt *prompt_new(Message *message, const Host *host)
{
    const Prompt prompt = {.message = message, .host = host, .edit.text = g_string_new(nullptr)};
    return g_memdup2(&prompt, sizeof prompt);
}

void prompt_free(Prompt *prompt)
{
    g_free(prompt->label);
    g_free(prompt->subject);
    g_free(prompt->initial);
    g_free(prompt->draft);
    g_string_free(prompt->edit.text, TRUE);
    g_clear_pointer(&prompt->completions, g_ptr_array_unref);
    g_clear_pointer(&prompt->history, g_ptr_array_unref);
    g_free(prompt);
}

Outcome prompt_open(Prompt *prompt, const PromptKind *kind, void *owner, const char *label,
                    const char *text)
{
    G_GNUC_UNUSED g_autofree char *former_label = prompt->label;
    G_GNUC_UNUSED g_autofree char *former_initial = prompt->initial;
    prompt->kind = kind;
    prompt->owner = owner;
    prompt->label = text_clean(label, -1);
    prompt->initial = text_clean(text, -1);
    prompt->changed = false;
    g_clear_pointer(&prompt->subject, g_free);
    line_edit_set(&prompt->edit, prompt->initial);
    g_clear_pointer(&prompt->completions, g_ptr_array_unref);
    if (kind->has_history && !prompt->history)
        prompt->history = history_load();
    prompt->history_position = prompt->history ? prompt->history->len : 0;
    return DONE;
}

const PromptKind *prompt_kind(const Prompt *prompt)
{
    return prompt->kind;
}

void prompt_set_subject(Prompt *prompt, const char *subject)
{
    g_free(prompt->subject);
    prompt->subject = text_line(subject, -1);
}

const char *prompt_initial(const Prompt *prompt)
{
    return prompt->initial;
}

Outcome prompt_flush(Prompt *prompt)
{
    const bool has_news = prompt->kind && prompt->changed && prompt->kind->change;
    prompt->changed = false;
    return has_news ? prompt->kind->change(prompt->owner, prompt->edit.text->str) : DONE;
}

/* Closes first, since accepting may open another prompt. */
static Outcome accept(Prompt *prompt)
{
    const Outcome changed = prompt_flush(prompt);
    const PromptKind *kind = g_steal_pointer(&prompt->kind);
    g_autofree char *text = g_strstrip(g_strdup(prompt->edit.text->str));
    const Outcome accepted = kind->accept(prompt->owner, text);
    if (accepted & REFUSED)
        prompt->kind = kind->is_question ? nullptr : kind;
    else if (kind->has_history && *text)
        history_add(prompt->history, text);
    return changed | accepted;
}

Outcome prompt_use_editor(Prompt *prompt)
{
    g_autoptr(GError) error = nullptr;
    g_autofree char *edited = launch_editor(prompt->host, prompt->edit.text->str, &error);
    if (!edited)
        return message_refuse(prompt->message, "%s", error->message);
    line_edit_set(&prompt->edit, edited);
    return accept(prompt);
}

static void recall(Prompt *prompt, int direction)
{
    const guint count = prompt->history->len;
    const guint position = prompt->history_position + (guint)direction;
    if (position > count)
        return;
    if (prompt->history_position == count) {
        g_free(prompt->draft);
        prompt->draft = g_strdup(prompt->edit.text->str);
    }
    prompt->history_position = position;
    line_edit_set(&prompt->edit,
                  position == count ? prompt->draft : prompt->history->pdata[position]);
    prompt->changed = true;
}

GPtrArray *prompt_candidates(const char *const *words, const char *typed)
{
    GPtrArray *candidates = g_ptr_array_new_with_free_func(g_free);
    for (; *words; words++) {
        if (g_str_has_prefix(*words, typed))
            g_ptr_array_add(candidates, g_strdup(*words));
    }
    return candidates;
}

static void show_candidates(const Prompt *prompt)
{
    const guint first = prompt->completion - prompt->completion % CANDIDATES_SHOWN;
    const guint end = MIN(first + CANDIDATES_SHOWN, prompt->completions->len);
    Page *page = message_page();
    for (guint i = first; i < end; i++) {
        g_autofree char *word = text_line(prompt->completions->pdata[i], -1);
        page_add(page, i == prompt->completion ? STYLE_CURSOR : STYLE_PLAIN, word, -1);
        page_add(page, STYLE_PLAIN, "  ", -1);
    }
    if (end < prompt->completions->len)
        page_addf(page, STYLE_LABEL, "and %u more", prompt->completions->len - end);
    message_show(prompt->message, page);
}

/* The first press inserts a candidate, and further presses go round the others. */
static Outcome complete(Prompt *prompt, int direction)
{
    LineEdit *edit = &prompt->edit;
    if (!prompt->completions) {
        prompt->completions = prompt->kind->complete(prompt->owner, edit->text->str, edit->cursor,
                                                     &prompt->completion_start);
        prompt->completion = direction > 0 ? prompt->completions->len - 1 : 0;
    }
    const guint count = prompt->completions->len;
    if (count > 0) {
        prompt->completion = (prompt->completion + count + (guint)direction) % count;
        g_string_erase(edit->text, (gssize)prompt->completion_start,
                       (gssize)(edit->cursor - prompt->completion_start));
        edit->cursor = prompt->completion_start;
        line_edit_insert(edit, prompt->completions->pdata[prompt->completion]);
        prompt->changed = true;
    }
    const Outcome outcome = prompt_flush(prompt);
    if (count > 1)
        show_candidates(prompt);
    else
        g_clear_pointer(&prompt->completions, g_ptr_array_unref);
    return outcome;
}

Outcome prompt_key(Prompt *prompt, Key key)
{
    const PromptKind *kind = prompt->kind;
    if (kind->complete && (key == PRESS_TAB || key == PRESS_BACK_TAB))
        return complete(prompt, key == PRESS_TAB ? 1 : -1);
    g_clear_pointer(&prompt->completions, g_ptr_array_unref);
    if (kind->is_question ? key == 'y' || key == 'Y' : key == PRESS_ENTER)
        return accept(prompt);
    if (kind->is_question || key == PRESS_ESCAPE || key == CONTROL('g')) {
        prompt->kind = nullptr;
        return kind->cancel ? kind->cancel(prompt->owner) : DONE;
    }
    if (kind->takes_editor && key == CONTROL('x'))
        return prompt_use_editor(prompt);
    if (kind->has_history && (key == PRESS_UP || key == CONTROL('p')))
        recall(prompt, -1);
    else if (kind->has_history && (key == PRESS_DOWN || key == CONTROL('n')))
        recall(prompt, 1);
    else
        prompt->changed |= line_edit_key(&prompt->edit, key);
    return DONE;
}

void prompt_paste(Prompt *prompt, const char *text)
{
    g_autofree char *clean = text_clean(text, -1);
    g_clear_pointer(&prompt->completions, g_ptr_array_unref);
    line_edit_insert(&prompt->edit,
                     prompt->kind->takes_editor ? clean : g_strdelimit(clean, "\n", ' '));
    prompt->changed = true;
}

int prompt_paint(const Prompt *prompt, Grid *grid, int y)
{
    const PromptKind *kind = prompt->kind;
    const int label_end = MIN(1 + glyph_width(prompt->label, -1),
                              kind->is_question ? grid->width : grid->width * 2 / 3);
    Rect text = {label_end, y, grid->width - label_end, 1};
    if (kind->takes_editor)
        text.height =
            CLAMP(line_edit_height(&prompt->edit, text.width), 1, CLAMP(y / 2, 1, MOST_LINES));
    text.y -= text.height - 1;
    for (int line = 0; line < text.height; line++) {
        Pen pen = grid_pen(grid, (Rect){0, text.y, grid->width, text.height}, line);
        Pen blank = pen;
        pen_fill(&blank, STYLE_PLAIN, " ", blank.end);
        pen_write(&pen, STYLE_FOCUS, "▌", -1);
        if (line == 0)
            pen_fit(&pen, STYLE_STRONG, prompt->label, label_end);
    }
    line_edit_paint(&prompt->edit, grid, text);
    if (!prompt->subject || text.y == 0)
        return text.y;
    Pen title = title_start(grid, (Rect){0, text.y - 1, grid->width, 1}, true);
    pen_fit(&title, STYLE_STRONG, prompt->subject, title.end);
    pen_fill(&title, STYLE_PLAIN, " ", title.end);
    return text.y - 1;
}
