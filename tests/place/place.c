#include "refdesk/place/place.h"

#include "support/support.h"

TEST(sorts_in_paper_order)
{
    static const Place order[] = {{"abstract"},        {"name:introduction"},
                                  {"sec:2"},           {"sec:2.2"},
                                  {"sec:2.10"},        {"sec:10"},
                                  {"name:conclusion"}, {"app:A"},
                                  {"app:A.1"},         {"eq:4"},
                                  {"eq:4a"},           {"eq:12"},
                                  {"eq:A.1"},          {"tab:1"},
                                  {"page:2"}};
    for (size_t i = 0; i < G_N_ELEMENTS(order); i++) {
        for (size_t j = 0; j < G_N_ELEMENTS(order); j++) {
            const int sign = place_compare(&order[i], &order[j]);
            ck_assert_msg((sign < 0) == (i < j) && (sign == 0) == (i == j), "%s %s", order[i].key,
                          order[j].key);
        }
    }
}

static const struct {
    Place place;
    const char *parent;
    const char *title;
    const char *roman;
} places[] = {
    {{"sec:2.2.1"}, "sec:2.2", "Section 2.2.1", "Section II-B1"},
    {{"app:B.2"}, "app:B", "Appendix B.2", "Appendix B.2"},
    {{"fig:4b"}, "fig:4", "Figure 4b", "Figure IVb"},
    {{"fig:ED2"}, "", "Extended Data Figure 2", "Extended Data Figure 2"},
    {{"eq:A.3"}, "", "Eq. (A.3)", "Eq. (A.3)"},
    {{"tab:14"}, "", "Table 14", "Table XIV"},
    {{"name:related-work"}, "", "Related work", "Related work"},
    {{"abstract"}, "", "Abstract", "Abstract"},
};

TEST_EACH(has_a_parent_and_titles, places)
{
    Place parent = {""};
    ck_assert(place_parent(&places[_i].place, &parent) == (*places[_i].parent != '\0'));
    ck_assert_str_eq(parent.key, places[_i].parent);
    g_autofree char *title = place_title(&places[_i].place);
    g_autofree char *roman = place_title_roman(&places[_i].place);
    ck_assert_str_eq(title, places[_i].title);
    ck_assert_str_eq(roman, places[_i].roman);
}
