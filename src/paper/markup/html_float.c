/* Pairs the captions of a figure element with their bodies. One element may hold several floats
 * side by side, and a caption may stand before its body or after it. */
#include "html.h"

#include "refdesk/place/locator.h"

constexpr int FLOAT_DEPTH = 8;

bool html_is_caption(const xmlNode *node)
{
    return html_is(node, "figcaption caption") || html_has_class(node, "ltx_caption");
}

/* A subfigure's "(a)" is no float's. */
static bool is_numbered_caption(const xmlNode *node)
{
    if (!html_is_caption(node))
        return false;
    g_autofree char *text = html_text(node, nullptr);
    PlaceRef ref;
    return locator_read(text, strlen(text), &ref) && place_kind_is_float(place_kind(&ref.place));
}

static bool holds_caption(const xmlNode *node, int depth)
{
    if (is_numbered_caption(node))
        return true;
    for (const xmlNode *child = node->type == XML_ELEMENT_NODE ? node->children : nullptr;
         child && depth < FLOAT_DEPTH; child = child->next) {
        if (holds_caption(child, depth + 1))
            return true;
    }
    return false;
}

static void add_parts(GArray *parts, const xmlNode *parent, int depth)
{
    for (const xmlNode *child = parent->children; child; child = child->next) {
        if (xml_is_blank(child) || html_is_furniture(child) || child->type == XML_COMMENT_NODE)
            continue;
        const FloatPart part = {child, is_numbered_caption(child)};
        if (part.is_caption || html_is(child, "figure table") || !holds_caption(child, depth))
            g_array_append_val(parts, part);
        else
            add_parts(parts, child, depth + 1);
    }
}

GArray *html_float_parts(const xmlNode *figure)
{
    GArray *parts = g_array_new(FALSE, FALSE, sizeof(FloatPart));
    add_parts(parts, figure, 0);
    FloatPart *all = (FloatPart *)(void *)parts->data;
    guint captions = 0;
    for (guint i = 0; i < parts->len; i++)
        captions += all[i].is_caption;
    const bool stand_below = captions == 1 || (captions > 1 && all[parts->len - 1].is_caption);
    for (guint i = 0, body = 0; stand_below && i < parts->len; i++) {
        const FloatPart part = all[i];
        if (!part.is_caption && !holds_caption(part.node, 0))
            continue;
        if (part.is_caption) {
            memmove(all + body + 1, all + body, (i - body) * sizeof part);
            all[body] = part;
        }
        body = i + 1;
    }
    return parts;
}
