#include "layout.h"

bool area_is_empty(Area area)
{
    return area.right <= area.left || area.bottom <= area.top;
}

Area area_join(Area a, Area b)
{
    if (area_is_empty(a) || area_is_empty(b))
        return area_is_empty(a) ? b : a;
    return (Area){MIN(a.left, b.left), MIN(a.top, b.top), MAX(a.right, b.right),
                  MAX(a.bottom, b.bottom)};
}

Area area_grow(Area area, int across, int down)
{
    return (Area){area.left - across, area.top - down, area.right + across, area.bottom + down};
}

Area area_clip(Area area, Area bounds)
{
    return (Area){MAX(area.left, bounds.left), MAX(area.top, bounds.top),
                  MIN(area.right, bounds.right), MIN(area.bottom, bounds.bottom)};
}

int area_shared_width(Area a, Area b)
{
    return MIN(a.right, b.right) - MAX(a.left, b.left);
}

int area_shared_height(Area a, Area b)
{
    return MIN(a.bottom, b.bottom) - MAX(a.top, b.top);
}

Area area_turn(Area area, int turn, int width, int height)
{
    switch (turn % 360) {
    case 90:
        return (Area){height - area.bottom, area.left, height - area.top, area.right};
    case 180:
        return (Area){width - area.right, height - area.bottom, width - area.left,
                      height - area.top};
    case 270:
        return (Area){area.top, width - area.right, area.bottom, width - area.left};
    default:
        return area;
    }
}

PaperBox layout_box(const Layout *layout, guint frame, Area area)
{
    if (layout->is_plain_text)
        return (PaperBox){};
    const Frame *in = layout_frame(layout, frame);
    area = area_clip(area, (Area){0, 0, in->width, in->height});
    if (area_is_empty(area))
        return (PaperBox){};
    area = area_turn(area, 360 - in->turn, in->width, in->height);
    constexpr float unit = UNITS_PER_POINT;
    return (PaperBox){in->page, (float)area.left / unit, (float)area.top / unit,
                      (float)(area.right - area.left) / unit,
                      (float)(area.bottom - area.top) / unit};
}
