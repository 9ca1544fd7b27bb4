/* Reports that came as text, in the shape that record/report/report.h gives them. */
#include "form.h"

extern const Dialect text_dialect;

static const FieldRule fields[] = {
    {"id", FIELD_ID},
    {"paper", FIELD_PAPER},
    {"title", FIELD_TITLE},
    {"reviewer", FIELD_REVIEWER},
    {},
};

static const struct PartKind {
    const char *name;
    ItemKind kind;
    const char *heading; /* where it is not that of the kind */
} kinds[] = {
    {"letter", ITEM_META_REVIEW, "Cover note"}, {"meta-review", ITEM_META_REVIEW, nullptr},
    {"decision", ITEM_DECISION, nullptr},       {"response", ITEM_RESPONSE, nullptr},
    {"review", ITEM_REVIEW, nullptr},
};

static const struct PartKind *kind_of(const RecordItem *item)
{
    g_autofree char *name = tape_text(tape_member(item->node, "kind"));
    size_t i = 0;
    while (i + 1 < G_N_ELEMENTS(kinds) && strcmp(kinds[i].name, name) != 0)
        i++;
    return &kinds[i];
}

static Form form_of(const RecordItem *item)
{
    return (Form){&text_dialect, tape_member(item->node, "content"), .body = "text"};
}

static void derive(Facts *facts, const RecordItem *item)
{
    const Form form = form_of(item);
    facts->item_kind = kind_of(item)->kind;
    if (facts->item_kind == ITEM_REVIEW) {
        form_read_scores(facts, &form);
        form_count(facts, &form);
    } else if (facts->item_kind != ITEM_RESPONSE) {
        form_read_decision(facts, &form);
    }
}

static void compose(Composer *composer, const RecordItem *item)
{
    const Form form = form_of(item);
    form_compose(
        composer, &form,
        (Voice){.name = compose_review(composer)->facts.reviewer,
                .heading = kind_of(item)->heading,
                .replyto = compose_keep_scalar(composer, tape_member(item->node, "replyto"))});
}

const Dialect text_dialect = {
    .name = "text",
    .signs = (const char *const[]){"text_report", nullptr},
    .items = (const char *const[]){"text_report.*", nullptr},
    .fields = fields,
    .markdown = true,
    .derive = derive,
    .compose = compose,
};
