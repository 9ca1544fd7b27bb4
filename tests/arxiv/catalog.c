#include "refdesk/arxiv/catalog.h"

#include "support/support.h"

TEST(finds_what_was_added_and_the_latest_of_each)
{
    g_autoptr(Catalog) empty = catalog_open();
    const CatalogEntry entries[] = {{"hep-th/9901001", "Old", "A. Author", "hep-th"},
                                    {"1501.00001", "First", "", ""},
                                    {"1501.0000", "Short", "", ""},
                                    {"1501.00001", "Two\tlines\n\x1b", "B; C", "cs.LG"}};
    ck_assert(catalog_add(entries, 3, nullptr));
    ck_assert(catalog_add(entries + 3, 1, nullptr));
    ck_assert_ptr_null(catalog_find(empty, "1501.00001"));

    g_autoptr(Catalog) catalog = catalog_open();
    ck_assert_uint_eq(catalog_count(catalog), 3);
    ck_assert_str_eq(catalog_find(catalog, "1501.00001")->title, "Two lines ␛");
    ck_assert_str_eq(catalog_find(catalog, "1501.00001")->authors, "B; C");
    ck_assert_str_eq(catalog_find(catalog, "1501.0000")->title, "Short");
    ck_assert_str_eq(catalog_find(catalog, "hep-th/9901001")->categories, "hep-th");
    ck_assert_ptr_null(catalog_find(catalog, "1501.000"));
    ck_assert_ptr_null(catalog_find(catalog, "z"));
}

TEST(a_damaged_file_gives_clean_entries)
{
    write_file(".local/share/refdesk/catalog.tsv", "\n1501.00001\t\xff\x1b\n1501.00002\tcut");
    g_autoptr(Catalog) catalog = catalog_open();
    ck_assert_uint_eq(catalog_count(catalog), 1);
    ck_assert_str_eq(catalog_entry(catalog, 0)->title, "�␛");
    ck_assert_str_eq(catalog_entry(catalog, 0)->categories, "");
}
