/* The review.txt of Sakana's AI Scientist: a form that names neither its paper nor its writer. */
#include "form.h"
#include "refdesk/record/record.h"

extern const Dialect ai_scientist_dialect;

static Form form_of(const RecordItem *item)
{
    static const char *const skipped[] = {RECORD_EXPORT_KEY, nullptr};
    return (Form){.dialect = &ai_scientist_dialect, .members = item->node, .skipped = skipped};
}

static void derive(Facts *facts, const RecordItem *item)
{
    const Form form = form_of(item);
    facts->reviewer = "AI Scientist";
    form_read_scores(facts, &form);
    form_count(facts, &form);
}

static void compose(Composer *composer, const RecordItem *item)
{
    const Form form = form_of(item);
    form_compose(composer, &form, (Voice){.name = compose_review(composer)->facts.reviewer});
}

const Dialect ai_scientist_dialect = {
    .name = "ai-scientist",
    .signs = (const char *const[]){"Weaknesses Summary", "Overall Decision", nullptr},
    .markdown = true,
    .names_by_content = true,
    .derive = derive,
    .compose = compose,
};
