/* However confidential remarks are packed, they reach no output, no search and no cache. */
#include "support/records.h"
#include "support/support.h"

#define SECRET "Zanzibar wrote to me in private about this submission."
#define REPORT "{\"summary\": \"Plainly visible.\", \"confidential_remarks\": \"" SECRET "\"}"
#define OPEN "referee_report.summary=Plainly visible. | "

static const char *const packings[] = {
    "referee_report:=" REPORT,
    "referee_report=" REPORT,
    "referee_report=```json\n" REPORT "\n```",
    "referee_report=\"{\\\"summary\\\": \\\"Plainly visible.\\\", \\\"confidential_remarks\\\": "
    "\\\"" SECRET "\\\"}\"",
    "referee_report={'summary': 'Plainly visible.', 'confidential_remarks': '" SECRET "'}",
    OPEN "referee_report.CONFIDENTIAL_REMARKS=" SECRET,
    OPEN "referee_report.confidentialRemarks.0.text=" SECRET,
    OPEN "raw_response=Here is my report. " REPORT,
    OPEN "raw_response=Cut off: {\"Confidential_Remarks\": \"" SECRET,
    OPEN "raw.0.text={\"\\u0063onfidential_remarks\": \"" SECRET "\"}",
    OPEN "raw=summary: fine\nconfidential_remarks: |\n  " SECRET,
    OPEN "raw=Fine.\n\n## Confidential comments to the editor\n" SECRET,
    OPEN "raw=Fine.\n**CONFIDENTIAL:** " SECRET,
    OPEN "raw=Remarks for the editor (confidential): " SECRET,
    OPEN "raw=<confidential_remarks>" SECRET "</confidential_remarks>",
    OPEN "raw.0.name=Confidential remarks | raw.0.value=" SECRET,
    OPEN "raw.0.0=confidential_remarks | raw.0.1=" SECRET,
    OPEN "referee_report.confidential_remarks=" SECRET " | raw=As I said: " SECRET,
    OPEN "one_line_summary=Fine. \"confidential_remarks\": \"" SECRET "\"",
};

TEST_EACH(remarks_stay_in_whatever_holds_them, packings)
{
    g_autofree char *record = record_of("id=r | arxiv_id=0000.00001 | %s", packings[_i]);
    write_file("in", record);
    g_autofree char *all = output_of(
        "refdesk show r in && refdesk export --format jsonl in && refdesk export --format html in "
        "&&"
        " refdesk list --format json --fields summary,.referee_report in &&"
        " refdesk list -q 'zanzibar OR .referee_report:zanzibar' in; cat .cache/refdesk/index/*/* |"
        " grep -aci anzibar; true");
    assert_contains(all, "Plainly visible.");
    assert_lacks(all, "anzibar");
    ck_assert(g_str_has_suffix(all, "]\n0\n"));
    g_autofree char *by_path =
        output_of("for path in .raw .raw_response raw.0.value raw.0.1 'raw.*.text'; do"
                  " refdesk list --fields \"id,$path\" in; done 2>&1; true");
    assert_lacks(by_path, "anzibar");
    g_autofree char *asked = output_of("refdesk export --confidential --format jsonl in");
    assert_contains(asked, SECRET);
}

static const char *const innocent[] = {
    "Confidential computing is the topic: it needs enclaves.",
    "The data are confidential: nobody can check them.",
    "They keep confidential notes, which is fine.",
};

TEST_EACH(prose_about_what_is_confidential_is_shown, innocent)
{
    g_autofree char *record = record_of("id=r | lead=%s", innocent[_i]);
    write_file("in", record);
    g_autofree char *shown = output_of("refdesk show r in");
    assert_contains(shown, innocent[_i]);
}
