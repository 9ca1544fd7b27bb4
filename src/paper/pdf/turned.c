/* Text that runs up, down or leftwards. pdftohtml gives its fonts and where each piece starts, but
 * not where words end. pdftotext gives the words and their boxes, so the two are matched. */
#include "pdf.h"

constexpr size_t SCRAPS_PER_ROW = 2000;
constexpr guint LABEL_PIECES = 6;

/* Kerning cuts a turned word into pieces, and the spaces are lost: "T" "able" "3:". */
static bool starts_caption(const PdfPage *page, guint first)
{
    g_autoptr(GString) start = g_string_new(nullptr);
    for (guint i = first; i < MIN(first + LABEL_PIECES, page->scraps->len); i++) {
        const char *text = pdf_scrap(page, i)->span.text;
        const bool is_apart = start->len > 3 && g_ascii_isalnum(*text) && !g_ascii_islower(*text) &&
                              (*text != 'E' || text[1]);
        g_string_append_printf(start, is_apart ? " %.20s" : "%.20s", text);
    }
    PlaceRef ref;
    return locator_read(start->str, text_plain_length(start->str, start->len), &ref) &&
           place_kind_is_float(place_kind(&ref.place));
}

/* Turned text is an axis or a stamp, unless it has a caption or is most of the page. */
bool pdf_has_turned_text(const PdfPage *page)
{
    size_t turned = 0;
    size_t upright = 0;
    for (guint i = 0; i < page->scraps->len; i++) {
        const Scrap *scrap = pdf_scrap(page, i);
        *(scrap->turn ? &turned : &upright) += strlen(scrap->span.text);
        if (scrap->turn && g_ascii_isupper(*scrap->span.text) && starts_caption(page, i))
            return true;
    }
    return turned > upright;
}

/* The label of an axis stands further in, and is shorter. Which side of its base a turned line
 * takes up is not known. */
Area pdf_room_within_notices(const PdfPage *page)
{
    int left = page->width;
    int right = 0;
    for (guint i = 0; i < page->scraps->len; i++) {
        const Scrap *scrap = pdf_scrap(page, i);
        left = scrap->turn ? left : MIN(left, scrap->span.left);
        right = scrap->turn ? right : MAX(right, scrap->span.right);
    }
    Area room = page->visible;
    int64_t left_length = 0;
    int64_t right_length = 0;
    for (guint i = 0; i < page->scraps->len; i++) {
        const FontSpan *span = &pdf_scrap(page, i)->span;
        const int size = span->font.size;
        const int64_t length =
            pdf_scrap(page, i)->turn == 90 ? (int64_t)strlen(span->text) * size / 2 : 0;
        if (length && span->left < left && span->left < page->width / 10) {
            left_length += length;
            room.left = MAX(room.left, MIN(span->left + size, left));
        } else if (length && span->left > right && span->left > page->width * 9 / 10) {
            right_length += length;
            room.right = MIN(room.right, MAX(span->left - size, right));
        }
    }
    room.left = left_length > page->height / 3 ? room.left : page->visible.left;
    room.right = right_length > page->height / 3 ? room.right : page->visible.right;
    return room;
}

/* Where a scrap starts, on the turned page. */
typedef struct {
    int left;
    int base;
    guint scrap;
} Origin;

typedef struct {
    FontSpan span;
    guint scrap;
} TurnedWord;

static int compare_bases(const void *a, const void *b)
{
    return ((const Origin *)a)->base - ((const Origin *)b)->base;
}

static GArray *find_origins(const PdfPage *page, int turn)
{
    GArray *origins = g_array_new(FALSE, FALSE, sizeof(Origin));
    for (guint i = 0; i < page->scraps->len; i++) {
        const Scrap *scrap = pdf_scrap(page, i);
        const FontSpan *span = &scrap->span;
        const Area point = area_turn((Area){span->left, span->base, span->left, span->base}, turn,
                                     page->width, page->height);
        const Origin origin = {point.left, point.top, i};
        if (scrap->turn == (turn == 180 ? 180 : 90))
            g_array_append_val(origins, origin);
    }
    g_array_sort(origins, compare_bases);
    return origins;
}

/* The scrap that a word starts in: the last on its base that starts no later than it does. */
static const Origin *origin_of(const PdfPage *page, const GArray *origins, Area word)
{
    const Origin *all = (const Origin *)(const void *)origins->data;
    const int height = word.bottom - word.top;
    guint first = 0;
    for (guint high = origins->len; first < high;) {
        const guint middle = first + (high - first) / 2;
        if (all[middle].base < word.top + height / 2)
            first = middle + 1;
        else
            high = middle;
    }
    const Origin *best = nullptr;
    for (guint i = first; i < origins->len && i - first < SCRAPS_PER_ROW; i++) {
        if (all[i].base > word.bottom)
            break;
        const FontSpan *span = &pdf_scrap(page, all[i].scrap)->span;
        const int size = span->font.size;
        const int reach = (int)MIN(strlen(span->text), 1000) * size * 2 / 3;
        if (all[i].left <= word.left + size / 4 && word.left < all[i].left + reach &&
            height < 2 * size && (!best || all[i].left > best->left))
            best = &all[i];
    }
    return best;
}

static int read_length(const char *element, const char *end, const char *name)
{
    const char *at = g_strstr_len(element, end - element, name);
    const double value = at ? g_ascii_strtod(at + strlen(name), nullptr) : 0;
    return value > 0 && value < 1e4 ? (int)(value * UNITS_PER_POINT + 0.5) : 0;
}

static GArray *match_words(Layout *layout, const PdfPage *page, int turn, const char *at,
                           const char *end)
{
    g_autoptr(GArray) origins = find_origins(page, turn);
    g_autoptr(GString) text = g_string_new(nullptr);
    GArray *words = g_array_new(FALSE, FALSE, sizeof(TurnedWord));
    for (const char *stop = nullptr;
         origins->len > 0 && (at = g_strstr_len(at, end - at, "<word ")) &&
         (stop = g_strstr_len(at, end - at, "</word>"));
         at = stop) {
        const Area printed = {read_length(at, stop, "xMin=\""), read_length(at, stop, "yMin=\""),
                              read_length(at, stop, "xMax=\""), read_length(at, stop, "yMax=\"")};
        const Area area = area_turn(printed, turn, page->width, page->height);
        const Origin *origin = origin_of(page, origins, area);
        pdf_read_glyphs(text, at, stop, TEX_NONE);
        if (!origin || text->len == 0)
            continue;
        const TurnedWord word = {{.font = pdf_scrap(page, origin->scrap)->span.font,
                                  .left = area.left,
                                  .right = area.right,
                                  .base = origin->base,
                                  .text = g_string_chunk_insert(layout->strings, text->str)},
                                 origin->scrap};
        g_array_append_val(words, word);
    }
    return words;
}

static int compare_as_drawn(const void *a, const void *b)
{
    const TurnedWord *first = a;
    const TurnedWord *second = b;
    return first->scrap != second->scrap ? (int)first->scrap - (int)second->scrap
                                         : first->span.left - second->span.left;
}

static bool runs_on(const FontSpan *last, const FontSpan *span)
{
    return font_equal(last->font, span->font) && ABS(last->base - span->base) < 2 &&
           span->left >= last->right - 2 && span->left - last->right < span->font.size * 2 / 3;
}

/* Words that run on become one span, as upright ones are. */
static void add_words(Layout *layout, const GArray *words)
{
    const TurnedWord *all = (const TurnedWord *)(const void *)words->data;
    g_autoptr(GString) text = g_string_new(nullptr);
    for (guint i = 0; i < words->len;) {
        FontSpan span = all[i].span;
        g_string_assign(text, span.text);
        for (i++; i < words->len && runs_on(&span, &all[i].span); i++) {
            g_string_append_printf(text, " %s", all[i].span.text);
            span.right = all[i].span.right;
        }
        span.text = g_string_chunk_insert(layout->strings, text->str);
        g_array_append_val(layout->spans, span);
    }
}

int pdf_add_turned_spans(Layout *layout, const PdfPage *page, const char *words, const char *end)
{
    g_autoptr(GArray) best = nullptr;
    int best_turn = 0;
    for (int turn = 90; turn < 360; turn += 90) {
        g_autoptr(GArray) matched = match_words(layout, page, turn, words, end);
        if (!best || matched->len > best->len) {
            g_clear_pointer(&best, g_array_unref);
            best = g_steal_pointer(&matched);
            best_turn = turn;
        }
    }
    g_array_sort(best, compare_as_drawn);
    add_words(layout, best);
    return best_turn;
}
