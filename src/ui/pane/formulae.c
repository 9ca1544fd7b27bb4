#include "formulae.h"

#include "refdesk/paper/formula/formula.h"

struct Formulae {
    const Paper *paper;
    Waker waker;
    char **sources;
    bool *is_owed; /* for each page, from 1 */
    Task *task;
    int page; /* these two are the task's */
    char **fresh;
};

Formulae *formulae_new(const Paper *paper, Waker waker)
{
    Formulae *formulae = g_new(Formulae, 1);
    *formulae = (Formulae){.paper = paper,
                           .waker = waker,
                           .sources = g_new0(char *, paper->blocks->len),
                           .fresh = g_new0(char *, paper->blocks->len),
                           .is_owed = g_new0(bool, (size_t)paper->pages + 1)};
    for (guint i = 0; i < paper->blocks->len; i++) {
        const PaperBlock *block = paper_block(paper, i);
        formulae->is_owed[CLAMP(block->page, 0, paper->pages)] |= block->is_equation;
    }
    return formulae;
}

void formulae_free(Formulae *formulae)
{
    task_free(formulae->task);
    for (guint i = 0; i < formulae->paper->blocks->len; i++) {
        g_free(formulae->sources[i]);
        g_free(formulae->fresh[i]);
    }
    g_free(formulae->sources);
    g_free(formulae->fresh);
    g_free(formulae->is_owed);
    g_free(formulae);
}

/* What cannot be read stays a gap. */
static void read_page(Task *task, void *data)
{
    Formulae *formulae = data;
    [[maybe_unused]] const bool is_read = formula_read_page(
        formulae->paper, formulae->page, formulae->fresh, task_stop(task), nullptr);
}

void formulae_want(Formulae *formulae, int page)
{
    if (formulae->task || page < 1 || page > formulae->paper->pages || !formulae->is_owed[page])
        return;
    formulae->is_owed[page] = false;
    formulae->page = page;
    formulae->task = task_start(&(TaskPlan){
        .work = read_page, .data = formulae, .waker = formulae->waker, .yield = YIELD_SOME});
}

bool formulae_collect(Formulae *formulae)
{
    if (!formulae->task || !task_is_done(formulae->task, 0))
        return false;
    g_clear_pointer(&formulae->task, task_free);
    bool has_news = false;
    for (guint i = 0; i < formulae->paper->blocks->len; i++) {
        if (formulae->fresh[i] && !formulae->sources[i]) {
            formulae->sources[i] = g_steal_pointer(&formulae->fresh[i]);
            has_news = true;
        }
    }
    return has_news;
}

bool formulae_are_busy(const Formulae *formulae)
{
    return formulae->task != nullptr;
}

char *const *formulae_sources(const Formulae *formulae)
{
    return formulae->sources;
}
