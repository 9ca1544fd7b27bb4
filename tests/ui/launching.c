#include "support/browser.h"

/* $BROWSER, and what it then runs. */
static const char *const browsers[][2] = {
    {"web", "web|https://arxiv.org/abs/0000.00004v2"},
    {"web --url=%s --new", "web|--url=https://arxiv.org/abs/0000.00004v2|--new"},
    {"'unclosed:web %s", "web|https://arxiv.org/abs/0000.00004v2"},
    {":web:other", "web|https://arxiv.org/abs/0000.00004v2"},
};

TEST_EACH(the_first_browser_that_works_gets_the_address, browsers)
{
    g_unsetenv("REFDESK_ARXIV_URL");
    g_setenv("BROWSER", browsers[_i][0], TRUE);
    g_autoptr(Browser) browser = browser_open(SAMPLES "/0000.00004v2.json", 80, 24);
    assert_contains(browser_keys(browser, "o"), "Opened https://");
    ck_assert_str_eq(g_strstrip(browser->ran->str), browsers[_i][1]);
}
