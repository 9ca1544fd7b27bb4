/* Where a caption ends, and which rows it has in plain text. */
#include "float.h"

static bool lacks_title(const Line *line)
{
    return !*paper_skip_separator(line->text + line->label.end);
}

static bool starts_step(const Line *line)
{
    const size_t colon = strcspn(line->text, ":");
    return g_ascii_isdigit(*line->text) || (line->text[colon] && colon < 16);
}

/* `widest` is the area of the caption so far. */
static bool continues(const Layout *layout, const Line *first, const Line *line, Area widest)
{
    const Line *last = line - 1;
    const bool awaits_title = last == first && lacks_title(first);
    if (line->role > LINE_LOOSE || *line->place.key)
        return false;
    if (layout->is_plain_text)
        return !line->starts || (awaits_title && !line->spaced);
    const int step = line->base - last->base;
    /* A line of small capitals may have no letter of the full size. */
    const int size =
        MAX(MAX(line->size, last->size), strpbrk(line->text, G_CSET_a_2_z) ? 0 : first->size);
    const int slack = size / 2;
    const bool is_centred = ABS(line->left + line->right - last->left - last->right) < size;
    const bool is_justified =
        ABS(line->left - last->left) < slack && ABS(line->right - last->right) < slack;
    if (line->frame != last->frame || line->size * 100 < last->size * 75)
        return line->frame == last->frame && last->has_maths && ABS(step) < size &&
               ABS(line->left - last->right) < 3 * size && !line_ends_sentence(last);
    /* A formula may have cut the line in two. */
    if (ABS(step) <= slack + size / 4)
        return (last->has_maths || line->has_maths || awaits_title) && line->right > last->right &&
               line->left - last->right < size * (awaits_title ? 3 : 1);
    /* A narrow measure stretches the spaces, but no table starts so close. */
    const int gaps = is_justified && step * 100 < size * 130 ? 5 : is_justified ? 2 : 1;
    if (step < 0 || line_widest_gap(layout, line) > size * gaps + size / 5)
        return false;
    if (awaits_title)
        return step * 10 < MAX(size * 24, layout->leading * 13) &&
               (is_centred || ABS(line->left - last->left) < slack);
    const int leading = last > first && last->base - last[-1].base > size &&
                                !(last == first + 1 && lacks_title(first))
                            ? last->base - last[-1].base
                            : MAX(size * 5 / 4, layout->leading * size / layout->body.size);
    if (!sizes_match(line->size, last->size) && last != first && !last->has_maths &&
        !line->has_maths && strpbrk(line->text, G_CSET_a_2_z))
        return false;
    if (step * 100 > leading * 115 &&
        line_ink(layout, line).top - line_ink(layout, last).bottom > size / 3 &&
        !(step < 2 * size + slack && last->full && !line_ends_sentence(last) &&
          g_ascii_islower(*line->text)))
        return false;
    /* Where captions are set as the text is, only its indent shows the next paragraph. */
    if (last != first && line_ends_sentence(last) && line->left > last->left + slack &&
        !is_centred && line->full)
        return false;
    if (place_kind_has_steps(place_kind(&first->place)))
        return last->full && !starts_step(line) && step * 100 < leading * 105;
    const bool is_aligned =
        line->left > widest.left - 4 * size && line->left < widest.left + 7 * size;
    const int word = (int)MIN(strcspn(line->text, " "), 30) * size * 3 / 5 + size;
    const bool was_full =
        last->right + word >= MAX(line->right, widest.right) &&
        (last->full || !line_ends_sentence(last) || widest.right - widest.left > 8 * size);
    return (is_centred && line->words > 0) || (is_aligned && was_full);
}

guint float_caption_end(const Layout *layout, guint first)
{
    const Line *caption = layout_line(layout, first);
    Area widest = line_area(caption);
    guint end = first + 1;
    for (; end < layout->lines->len && continues(layout, caption, layout_line(layout, end), widest);
         end++)
        widest = area_join(widest, line_area(layout_line(layout, end)));
    return end;
}

guint float_open_site(Layout *layout, guint first, guint end)
{
    const FloatSite site = {.kind = place_kind(&layout_line(layout, first)->place)};
    g_array_append_val(layout->sites, site);
    for (guint i = first; i < end; i++) {
        Line *line = layout_line(layout, i);
        line->role = LINE_CAPTION;
        line->starts = i == first;
        line->site = layout->sites->len;
    }
    return layout->sites->len;
}

static bool is_free_row(const Line *line)
{
    return line && line->role == LINE_VERBATIM && !line->site;
}

/* The rows below are the caption's, unless they have a caption below them and it has rows above. */
void float_pair_in_text(Layout *layout)
{
    for (guint i = 0; i < layout->lines->len; i++) {
        const Line *caption = layout_line(layout, i);
        if (caption->role != LINE_CAPTION || caption->site)
            continue;
        guint first = float_caption_end(layout, i);
        const guint site = float_open_site(layout, i, first);
        if (place_kind_is_picture(place_kind(&caption->place)))
            continue;
        guint end = first;
        while (is_free_row(layout_line(layout, end)) &&
               (end == first || !layout_line(layout, end)->starts))
            end++;
        const Line *after = layout_line(layout, end);
        if (is_free_row(layout_line(layout, i - 1)) &&
            (end == first || (after && after->role == LINE_CAPTION))) {
            end = i;
            for (first = i - 1; !layout_line(layout, first)->starts &&
                                is_free_row(layout_line(layout, first - 1));)
                first--;
        }
        for (; first < end; first++)
            layout_line(layout, first)->site = site;
    }
}
