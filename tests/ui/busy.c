#include "support/browser.h"

TEST(a_dot_shows_only_while_work_is_under_way)
{
    g_autoptr(Browser) browser = browser_open(SAMPLES, 80, 24);
    assert_contains(browser->screen->str, " refdesk  ");
    browser_type(browser, "*+");
    app_key(browser->app, 'y');
    browser_paint(browser);
    assert_contains(browser->screen->str, " refdesk· ");
    assert_contains(browser_settle(browser), " refdesk  ");
}
