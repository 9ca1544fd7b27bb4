#include "parts.h"

#include <string.h>

enum { CANDIDATES_SHOWN = 12 };

void prompt_open(App *app, const PromptKind *kind, const char *label, const char *text)
{
    Prompt *prompt = &app->prompt;
    G_GNUC_UNUSED g_autofree char *former_label = prompt->label;
    G_GNUC_UNUSED g_autofree char *former_initial = prompt->initial;
    prompt->kind = kind;
    prompt->label = text_clean(label, -1);
    prompt->initial = text_clean(text, -1);
    prompt->row = app->list.row;
    prompt->changed = false;
    line_edit_set(&prompt->edit, prompt->initial);
    g_clear_pointer(&prompt->completions, g_ptr_array_unref);
    if (kind->has_history && !prompt->history)
        prompt->history = history_load();
    prompt->history_position = prompt->history ? prompt->history->len : 0;
}

void prompt_clear(Prompt *prompt)
{
    g_free(prompt->label);
    g_free(prompt->initial);
    g_free(prompt->draft);
    g_string_free(prompt->edit.text, TRUE);
    g_clear_pointer(&prompt->completions, g_ptr_array_unref);
    g_clear_pointer(&prompt->history, g_ptr_array_unref);
}

void prompt_flush(App *app)
{
    Prompt *prompt = &app->prompt;
    if (prompt->kind && prompt->changed && prompt->kind->change)
        prompt->kind->change(app, prompt->edit.text->str);
    prompt->changed = false;
}

/* Closes first, since accepting may open another prompt. */
static void accept(App *app)
{
    Prompt *prompt = &app->prompt;
    prompt_flush(app);
    const PromptKind *kind = g_steal_pointer(&prompt->kind);
    g_autofree char *text = g_strstrip(g_strdup(prompt->edit.text->str));
    if (!kind->accept(app, text))
        prompt->kind = kind->is_question ? nullptr : kind;
    else if (kind->has_history && *text)
        history_add(prompt->history, text);
}

static void cancel(App *app)
{
    const PromptKind *kind = g_steal_pointer(&app->prompt.kind);
    if (kind->cancel)
        kind->cancel(app);
}

void prompt_use_editor(App *app)
{
    g_autofree char *edited = outside_edit(app, app->prompt.edit.text->str);
    if (!edited)
        return;
    line_edit_set(&app->prompt.edit, edited);
    accept(app);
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

static void show_candidates(App *app)
{
    const Prompt *prompt = &app->prompt;
    const guint first = prompt->completion - prompt->completion % CANDIDATES_SHOWN;
    const guint end = MIN(first + CANDIDATES_SHOWN, prompt->completions->len);
    Page *page = message_begin();
    for (guint i = first; i < end; i++) {
        g_autofree char *word = text_line(prompt->completions->pdata[i], -1);
        page_add(page, i == prompt->completion ? STYLE_CURSOR : STYLE_PLAIN, word, -1);
        page_add(page, STYLE_PLAIN, "  ", -1);
    }
    if (end < prompt->completions->len)
        page_addf(page, STYLE_LABEL, "and %u more", prompt->completions->len - end);
    message_end(app, page);
}

/* The first press inserts a candidate, and further presses go round the others. */
static void complete(App *app, int direction)
{
    Prompt *prompt = &app->prompt;
    LineEdit *edit = &prompt->edit;
    if (!prompt->completions) {
        prompt->completions =
            prompt->kind->complete(app, edit->text->str, edit->cursor, &prompt->completion_start);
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
        prompt_flush(app);
    }
    if (count > 1)
        show_candidates(app);
    else
        g_clear_pointer(&prompt->completions, g_ptr_array_unref);
}

void prompt_key(App *app, Key key)
{
    Prompt *prompt = &app->prompt;
    const PromptKind *kind = prompt->kind;
    if (kind->complete && (key == PRESS_TAB || key == PRESS_BACK_TAB)) {
        complete(app, key == PRESS_TAB ? 1 : -1);
        return;
    }
    g_clear_pointer(&prompt->completions, g_ptr_array_unref);
    if (kind->is_question ? key == 'y' || key == 'Y' : key == PRESS_ENTER)
        accept(app);
    else if (kind->is_question || key == PRESS_ESCAPE || key == CONTROL('g'))
        cancel(app);
    else if (kind->has_history && (key == PRESS_UP || key == CONTROL('p')))
        recall(prompt, -1);
    else if (kind->has_history && (key == PRESS_DOWN || key == CONTROL('n')))
        recall(prompt, 1);
    else if (kind->takes_editor && key == CONTROL('x'))
        prompt_use_editor(app);
    else
        prompt->changed |= line_edit_key(&prompt->edit, key);
}

void prompt_paste(App *app, const char *text)
{
    Prompt *prompt = &app->prompt;
    g_autofree char *clean = text_clean(text, -1);
    g_clear_pointer(&prompt->completions, g_ptr_array_unref);
    line_edit_insert(&prompt->edit,
                     prompt->kind->takes_editor ? clean : g_strdelimit(clean, "\n", ' '));
    prompt->changed = true;
}

void prompt_paint(App *app, Grid *grid, int y)
{
    const Prompt *prompt = &app->prompt;
    Pen pen = grid_pen(grid, app->screen, y);
    Pen blank = pen;
    pen_fill(&blank, STYLE_PLAIN, " ", blank.end);
    pen_write(&pen, STYLE_FOCUS, "▌", -1);
    pen_fit(&pen, STYLE_STRONG, prompt->label,
            prompt->kind->is_question ? pen.end : pen.end * 2 / 3);
    line_edit_paint(&prompt->edit, &pen);
}
