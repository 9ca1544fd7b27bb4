#include "refdesk/base/arxiv_id.h"

#include "support/support.h"

static const struct {
    const char *pasted;
    const char *text;
    int version;
} pasted_ids[] = {
    {"2412.05710", "2412.05710", 0},
    {" arXiv:0704.0001v12\n", "0704.0001", 12},
    {"https://arxiv.org/pdf/2412.05717v2.pdf", "2412.05717", 2},
    {"arxiv.org/abs/hep-th/9901001?context=x", "hep-th/9901001", 0},
    {"10.48550/arXiv.2501.00001", "2501.00001", 0},
    {"doi:10.48550/ARXIV.2501.00001", "2501.00001", 0},
    {"https://dx.doi.org/10.48550/arXiv.hep-th/9901001", "hep-th/9901001", 0},
    {"arXiv:2501.00001v3  [cs.LG]  7 Jan 2025", "2501.00001", 3},
    {"arXiv preprint arXiv:2501.00001.", "2501.00001", 0},
    {"CoRR abs/2501.00001", "2501.00001", 0},
    {"oai:arXiv.org:2501.00001", "2501.00001", 0},
    {"arXiv 2501.00001V2", "2501.00001", 2},
    {"<https://pith.science/paper/2501.00001v2>", "2501.00001", 2},
    {"pith.science/paper/hep-th%2F9901001#review", "hep-th/9901001", 0},
    {"https://ar5iv.labs.arxiv.org/html/2501.00001", "2501.00001", 0},
    {"math.GT/0309136v1", "math/0309136", 1},
};

TEST_EACH(reads_ids_as_people_paste_them, pasted_ids)
{
    ArxivId id;
    ck_assert(arxiv_id_parse(pasted_ids[_i].pasted, &id));
    ck_assert_str_eq(id.text, pasted_ids[_i].text);
    ck_assert_int_eq(id.version, pasted_ids[_i].version);
}

static const char *const not_ids[] = {"",
                                      "../../etc/passwd",
                                      "-o/1234567",
                                      "2412.05717; ls",
                                      "2412.057171",
                                      "2412.05717/..",
                                      "2412.05717v",
                                      "https://example.org/abs/2412.05717",
                                      "papers/2412.05717.pdf",
                                      "arxiv.org/abs/2412.05717?x mark:keep"};

TEST_EACH(refuses_what_is_no_id, not_ids)
{
    ArxivId id;
    ck_assert(!arxiv_id_parse(not_ids[_i], &id));
}
