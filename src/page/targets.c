#include "refdesk/page/targets.h"

bool target_is_link(const Target *target)
{
    return target->how == HOW_PLACE || target->spot.found;
}

static const struct {
    Style style;
    const char *text;
} signs[] = {
    [FINDING_FOUND] = {STYLE_GOOD, "✓"},          [FINDING_REWORDED] = {STYLE_FAIR, "≈"},
    [FINDING_UNFOUND] = {STYLE_BAD, "✗"},         [FINDING_EXCUSED] = {STYLE_LABEL, "○"},
    [FINDING_UNREAD] = {STYLE_LABEL, "?"},        [FINDING_NOT_ATTACHED] = {STYLE_LABEL, "?"},
    [FINDING_OTHER_VERSION] = {STYLE_LABEL, "?"},
};

void page_add_sign(Page *page, const Target *target)
{
    if (target->finding != FINDING_UNCHECKED)
        page_addf(page, signs[target->finding].style, " %s", signs[target->finding].text);
}

void page_add_finding(Page *page, Finding finding, const char *name)
{
    page_addf(page, signs[finding].style, "%s %s%s%s", signs[finding].text, name ? name : "",
              name ? ": " : "", finding_words(finding));
}
