#include "refdesk/page/targets.h"

bool target_is_link(const Target *target)
{
    return target->how == HOW_PLACE || target->spot.found;
}

void page_add_sign(Page *page, const Target *target)
{
    switch (target->finding) {
    case FINDING_UNCHECKED:
        break;
    case FINDING_FOUND:
        page_add(page, STYLE_GOOD, " ✓", -1);
        break;
    case FINDING_REWORDED:
        page_add(page, STYLE_FAIR, " ≈", -1);
        break;
    case FINDING_UNFOUND:
        page_add(page, STYLE_BAD, " ✗", -1);
        break;
    default:
        page_add(page, STYLE_LABEL, " ?", -1);
    }
}
