/* A dossier's life. The joined review owns its arrays, and borrows all text from the parts. */
#include "refdesk/page/dossier.h"

/* Where a part's items start in the joined review. */
typedef struct {
    int voice;
    int passage;
    int comment;
    int citation;
} PartStart;

static void shift(int *index, int by)
{
    *index += *index < 0 ? 0 : by;
}

/* Appends one array to another, and returns the first of the copies. */
static void *append_all(GArray *to, const GArray *from)
{
    const size_t start = (size_t)to->len * g_array_get_element_size(to);
    g_array_append_vals(to, from->data, from->len);
    return from->len ? to->data + start : nullptr;
}

static void append_part(Review *joined, const Review *part)
{
    const PartStart start = {(int)joined->voices->len, (int)joined->passages->len,
                             (int)joined->comments->len, (int)joined->citations->len};
    append_all(joined->voices, part->voices);
    Passage *passages = append_all(joined->passages, part->passages);
    for (guint i = 0; i < part->passages->len; i++) {
        const bool is_comment = role_info(passages[i].role)->part == PART_COMMENTS;
        shift(&passages[i].voice, start.voice);
        shift(&passages[i].item, is_comment ? start.comment : start.citation);
    }
    Comment *comments = append_all(joined->comments, part->comments);
    for (guint i = 0; i < part->comments->len; i++) {
        shift(&comments[i].voice, start.voice);
        shift(&comments[i].locator, start.passage);
        shift(&comments[i].body, start.passage);
        shift(&comments[i].quote, start.passage);
    }
    Citation *citations = append_all(joined->citations, part->citations);
    for (guint i = 0; i < part->citations->len; i++) {
        shift(&citations[i].title, start.passage);
        shift(&citations[i].reason, start.passage);
    }
    Answer *answers = append_all(joined->answers, part->answers);
    for (guint i = 0; i < part->answers->len; i++)
        shift(&answers[i].voice, start.voice);
    Remark *remarks = append_all(joined->confidential, part->confidential);
    for (guint i = 0; i < part->confidential->len; i++)
        shift(&remarks[i].voice, start.voice);
    joined->paper_text = joined->paper_text ? joined->paper_text : part->paper_text;
}

static void visit_arrays(Review *review, void (*visit)(GArray **array))
{
    GArray **const arrays[] = {&review->voices,   &review->passages,  &review->answers,
                               &review->comments, &review->citations, &review->confidential};
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        visit(arrays[i]);
}

static void renew_array(GArray **array)
{
    *array = g_array_new(FALSE, FALSE, g_array_get_element_size(*array));
}

static void drop_array(GArray **array)
{
    g_array_unref(*array);
}

/* Each part is checked by itself, since it has its own list of references. */
static GArray *find_targets(const Dossier *dossier)
{
    GArray *joined = g_array_new(FALSE, FALSE, sizeof(Target));
    PartStart start = {};
    for (guint at = 0; at < dossier->parts->len; at++) {
        const Review *part = dossier->parts->pdata[at];
        /* Authors cite the paper as they have revised it, so what they name is not checked. */
        const bool is_checked = at < dossier->reviewers;
        g_autoptr(GArray) own =
            targets_of_review(part, is_checked ? dossier->concordance : nullptr);
        Target *targets = append_all(joined, own);
        for (guint i = 0; i < own->len; i++) {
            const bool is_critique = targets[i].comment == (int)part->comments->len;
            shift(&targets[i].mention.passage, start.passage);
            shift(&targets[i].comment,
                  is_critique ? (int)dossier->review->comments->len - targets[i].comment
                              : start.comment);
            if (!is_checked && dossier->paper)
                targets[i].spot = paper_locate(dossier->paper, &targets[i].mention.place);
        }
        start.passage += (int)part->passages->len;
        start.comment += (int)part->comments->len;
    }
    return joined;
}

void dossier_set_paper(Dossier *dossier, const Concordance *concordance)
{
    if (!concordance && !dossier->concordance)
        return;
    dossier->concordance = concordance;
    dossier->paper = concordance ? concordance_paper(concordance) : nullptr;
    g_array_unref(dossier->targets);
    dossier->targets = find_targets(dossier);
}

Dossier *dossier_join(GPtrArray *parts)
{
    Dossier *dossier = g_new(Dossier, 1);
    *dossier = (Dossier){.review = parts->pdata[0], .parts = parts, .maths = true};
    if (parts->len > 1) {
        dossier->review = g_memdup2(dossier->review, sizeof(Review));
        visit_arrays(dossier->review, renew_array);
    }
    for (guint i = 0; i < parts->len; i++) {
        const Review *part = parts->pdata[i];
        dossier->reviewers += part->facts.item_kind == ITEM_REVIEW;
        if (parts->len > 1)
            append_part(dossier->review, part);
    }
    dossier->targets = find_targets(dossier);
    return dossier;
}

void dossier_free(Dossier *dossier)
{
    if (!dossier)
        return;
    if (dossier->parts->len > 1) {
        visit_arrays(dossier->review, drop_array);
        g_free(dossier->review);
    }
    g_ptr_array_unref(dossier->parts);
    review_free(dossier->other);
    mark_sheet_free(dossier->sheet);
    g_array_unref(dossier->targets);
    g_free(dossier);
}

const Review *dossier_part_of(const Dossier *dossier, int voice)
{
    Review *const *part = (Review *const *)dossier->parts->pdata;
    for (; voice >= (int)(*part)->voices->len; part++)
        voice -= (int)(*part)->voices->len;
    return *part;
}
