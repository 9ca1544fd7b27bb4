#include "refdesk/place/locator.h"

#include "support/support.h"

static char *keys_of(const char *text, LocatorMode mode)
{
    g_autoptr(GArray) refs = g_array_new(FALSE, FALSE, sizeof(PlaceRef));
    locator_scan(text, strlen(text), mode, refs);
    GString *keys = g_string_new(nullptr);
    for (guint i = 0; i < refs->len; i++)
        g_string_append_printf(keys, i ? " %s" : "%s", g_array_index(refs, PlaceRef, i).place.key);
    return g_string_free(keys, FALSE);
}

typedef struct {
    const char *text;
    const char *keys;
} Example;

static const Example labels[] = {
    {"§II-B; Section II.B; Sec. II B; Sect. IIB; §2.2", "sec:2.2 sec:2.2 sec:2.2 sec:2.2 sec:2.2"},
    {"Sections II-IV", "sec:2 sec:3 sec:4"},
    {"Sections IV-V", "sec:4 sec:5"},
    {"Sections IV-A–IV-C and V", "sec:4.1 sec:4.2 sec:4.3 sec:5"},
    {"Secs. III-B and C", "sec:3.2 sec:3.3"},
    {"Sections 2.3-3.1", "sec:2.3 sec:3.1"},
    {"§3–§4", "sec:3 sec:4"},
    {"Sections 3.1 (setup, p. 4) and 3.2 (ablation)", "sec:3.1 page:4 sec:3.2"},
    {"Section 3, 2nd paragraph", "sec:3"},
    {"Section B.2; Appendices A-C; Appendix I", "app:B.2 app:A app:B app:C app:I"},
    {"Appendix Table A1", "tab:A1"},
    {"Appendix", "name:appendix"},
    {"3.2 Training details", "sec:3.2"},
    {"II-B", "sec:2.2"},
    {"Eq.~(A.3), Eqn 5a, Eqs. (7a)-(7c)", "eq:A.3 eq:5a eq:7a eq:7b eq:7c"},
    {"Eqs. (3-5), (9)", "eq:3 eq:4 eq:5 eq:9"},
    {"Lemma 2, (14)-(15)", "lem:2 eq:14 eq:15"},
    {"Eqs. 1-999999999", "eq:1"},
    {"Eqs. 1-9999", "eq:1 eq:9999"},
    {"Fig. 2a-c; Fig. 3(a,b); Fig. 4(a) and (c)",
     "fig:2a fig:2b fig:2c fig:3a fig:3b fig:4a fig:4c"},
    {"Fig. 2a, p. 3", "fig:2a page:3"},
    {"Fig. 5 (p. 3)", "fig:5 page:3"},
    {"Fig3, Table1", "fig:3 tab:1"},
    {"Supplementary Figs. 2 and 3; Extended Data Fig. 2", "fig:S2 fig:S3 fig:ED2"},
    {"Tables S1-3", "tab:S1 tab:S2 tab:S3"},
    {"Table 2, 3 seeds; Table 4, 95% interval", "tab:2 tab:4"},
    {"Theorem 1(ii); Theorem A; Assumption (H2)", "thm:1 thm:A assump:H2"},
    {"Claim 9, Problem 1, Example 2.1, Conjecture 3", "claim:9 problem:1 example:2.1 conj:3"},
    {"Refs. [3, 5-7]; Reference 12", "ref:3 ref:5 ref:6 ref:7 ref:12"},
    {"References", "name:references"},
    {"References [4] and [9]", "ref:4 ref:9"},
    {"Section 5 (Conclusion)", "sec:5"},
    {"Section 4 Results and Discussion; Conclusions", "sec:4 name:conclusion"},
    {"Abstract/Introduction and Concluding remarks", "abstract name:introduction name:conclusion"},
    {"Materials and Methods (p. 3)", "name:methods page:3"},
    {"Section “Tuner Tests”", "name:tuner-tests"},
    {"Table 2 of the supplementary material; Fig. 3 (SI)", "tab:S2 fig:S3"},
    {"Supplementary Material, Section 2 and Eq. (4); Table 1", "sec:S2 eq:S4 tab:1"},
    {"SI Appendix, Fig. 2; Supporting Information Table 3", "fig:S2 tab:S3"},
    {"Table 1 and Figure 2 in the Supplement, p. 3 of the supp.", "tab:S1 fig:S2 page:S3"},
    {"Proof of Theorem 2 in the supplement", "thm:2"},
    {"Figure 3-2; Eq. (4-4); Appendix B-A", "fig:3.2 eq:4.4 app:B.1"},
    {"Figures 2-3 to 2-5; Tables 3-1 and 3-4", "fig:2.3 fig:2.4 fig:2.5 tab:3.1 tab:3.4"},
    {"Fig-4, Table #2, Formula 7, Protocol 1, p7:", "fig:4 tab:2 eq:7 protocol:1 page:7"},
    {"Theorem 2 of [11]", ""},
    {"a table of results", ""},
    {"Sec. IV.B.2–3; Eq. [3]; Bibliography [7]", "sec:4.2.2 sec:4.2.3 eq:3 ref:7"},
    {"Figure 3 in Results (2024 data)", "fig:3 name:results"},
    {"Table In progress", ""},
    {"Throughout", ""},
    {"app:B.2", "app:B.2"},
    {"name:related-work", "name:related-work"},
    {"sec:setup", ""},
    {"abstracted:0", ""},
};

TEST_EACH(reads_labels, labels)
{
    g_autofree char *keys = keys_of(labels[_i].text, LOCATOR_LABEL);
    ck_assert_str_eq(keys, labels[_i].keys);
}

static const Example sentences[] = {
    {"A table of results helps to figure out the table I made.", ""},
    {"Theorem 2 of [11], Lemma 3 in Smith et al. and [4, Thm. 2] are used.", ""},
    {"Eq. (3) of Smith and Jones (2019) differs from Eq. (4) in Section 2.", "eq:4 sec:2"},
    {"They run the algorithm 10 times; the cross section 3 pb; p 5, p = 0.05.", ""},
    {"In Table 2, 3 of 5 runs fail, and in Tables 3 and 4, 7 do.", "tab:2 tab:3 tab:4"},
    {"See Figure 4(b), figure 5 and Eqs. 6–8 (p. 3).", "fig:4b fig:5 eq:6 eq:7 eq:8 page:3"},
    {"Section III-B is not Section II-B.", "sec:3.2 sec:2.2"},
    {"The abstract overstates the abstract model.", "abstract"},
    {"Revise the abstract and introduction to match.", "abstract name:introduction"},
    {"The introduction of noise does not support the conclusion.", ""},
    {"A slip in the conclusion, and the Methods section.", "name:conclusion name:methods"},
    {"p7: the loop in algorithm 1 is not formula 7. P8, L12 too.", "page:7 alg:1 eq:7 page:8"},
    {"They bind p53, and p21. P1: a box 3 cm wide.", ""},
    {"See Hall, J. Tides 12(3), pp. 99-125, 2019, and our pp. 3-4.", "page:3 page:4"},
    {"Cite Ito (Proc. Tides, pp. 1-9) and (Hall, 2019, Theorem 2).", ""},
    {"Please put Table 2 in the supplement.", "tab:2"},
    {"As shown in the supplement, Table 2 is wrong.", "tab:2"},
    {"In the supplementary material, Table 2 is wrong.", "tab:S2"},
    {"The results hold. Results vary. An intersection 3 lanes wide.", ""},
};

TEST_EACH(reads_prose, sentences)
{
    g_autofree char *keys = keys_of(sentences[_i].text, LOCATOR_PROSE);
    ck_assert_str_eq(keys, sentences[_i].keys);
}

TEST(reads_no_further_than_the_length)
{
    g_autoptr(GArray) refs = g_array_new(FALSE, FALSE, sizeof(PlaceRef));
    locator_scan("see Table 123", 11, LOCATOR_PROSE, refs);
    ck_assert_uint_eq(refs->len, 1);
    const PlaceRef *ref = &g_array_index(refs, PlaceRef, 0);
    ck_assert_str_eq(ref->place.key, "tab:1");
    ck_assert_uint_eq(ref->words.start, 4);
    ck_assert_uint_eq(ref->words.end, 11);
}

TEST(stops_expanding_ranges_in_a_text_full_of_them)
{
    g_autoptr(GString) text = g_string_new(nullptr);
    for (int i = 0; i < 1000; i++)
        g_string_append(text, "Eqs. 1-99 ");
    g_autoptr(GArray) refs = g_array_new(FALSE, FALSE, sizeof(PlaceRef));
    locator_scan(text->str, text->len, LOCATOR_PROSE, refs);
    ck_assert_uint_gt(refs->len, LOCATOR_EXPANSION_LIMIT);
    ck_assert_uint_le(refs->len, LOCATOR_EXPANSION_LIMIT + LOCATOR_RANGE_LIMIT + 2 * 1000);
}

static bool includes(char **all, char **some)
{
    while (*some && g_strv_contains((const char *const *)all, *some))
        some++;
    return !*some;
}

TEST(reads_real_locators)
{
    g_autofree char *path = shared_path("locators.tsv");
    g_autofree char *table = read_file(path);
    g_auto(GStrv) rows = g_strsplit(g_strchomp(table), "\n", -1);
    for (char **row = rows; *row; row++) {
        g_auto(GStrv) cells = g_strsplit(*row, "\t", 2);
        g_autofree char *keys = keys_of(cells[0], LOCATOR_LABEL);
        g_auto(GStrv) found = g_strsplit(*keys ? keys : "-", " ", -1);
        g_auto(GStrv) wanted = g_strsplit(cells[1], " ", -1);
        ck_assert_msg(includes(found, wanted) && includes(wanted, found), "%s: %s", *row, keys);
    }
}
