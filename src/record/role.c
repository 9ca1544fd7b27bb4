#include "refdesk/record/review.h"

static const RoleInfo roles[ROLE_COUNT] = {
    [ROLE_SUMMARY] = {"reader", "Summary", PART_TITLE, true},
    [ROLE_LEAD] = {"reader", "Lead", PART_LEAD, true},
    [ROLE_SKEPTIC_HEADLINE] = {"skeptic", "Headline", PART_CRITIQUE, true},
    [ROLE_ATTACK] = {"skeptic", "Attack", PART_CRITIQUE, true},
    [ROLE_TEST] = {"skeptic", "Test that would settle it", PART_CRITIQUE, true},
    [ROLE_RATIONALE] = {"skeptic", "Rationale", PART_CRITIQUE, true},
    [ROLE_REFEREE_SUMMARY] = {"referee", "Summary", PART_REST, true},
    [ROLE_SIGNIFICANCE] = {"referee", "Significance", PART_REST, true},
    [ROLE_LOCATOR] = {"referee", "Label", PART_COMMENTS, true},
    [ROLE_COMMENT] = {"referee", "Comment", PART_COMMENTS, true},
    [ROLE_EDITOR_HEADLINE] = {"editor", "Headline", PART_LETTER, true},
    [ROLE_LETTER] = {"editor", "Letter", PART_LETTER, true},
    [ROLE_REBUTTAL] = {"simulated author", "Rebuttal", PART_REST, true},
    [ROLE_CLAIM_HEADLINE] = {"claims", "Headline", PART_REST, true},
    [ROLE_CLAIM_SUMMARY] = {"claims", "In short", PART_REST, true},
    [ROLE_CORE_CLAIM] = {"claims", "Core claim", PART_REST, true},
    [ROLE_MACHINERY] = {"claims", "Machinery", PART_REST, true},
    [ROLE_ASSUMPTION] = {"claims", "Weakest assumption", PART_REST, true},
    [ROLE_FALSIFIER] = {"claims", "What would refute it", PART_REST, true},
    [ROLE_IMPLICATION] = {"claims", "Implications", PART_REST, true},
    [ROLE_INFERENCE] = {"claims", "The model's own inferences, not the authors'", PART_REST, true},
    [ROLE_CITED_TITLE] = {"claims", "Cited work", PART_REST, false},
    [ROLE_CITED_REASON] = {"claims", "Why a work is cited", PART_REST, true},
    [ROLE_KEYWORD] = {"claims", "Keywords", PART_REST, false},
    [ROLE_SUBJECT_CODE] = {"claims", "Subject codes", PART_REST, false},
    [ROLE_PROMOTION] = {"feed", "Promotional headlines, not a judgement", PART_REST, false},
    [ROLE_SECTION] = {"referee", "Report", PART_REST, true},
    [ROLE_QUOTE] = {"referee", "Quotation", PART_COMMENTS, false},
    [ROLE_RESPONSE] = {"authors", "Response", PART_REST, true},
    [ROLE_META_REVIEW] = {"chair", "Meta-review", PART_LETTER, true},
    [ROLE_ABSTRACT] = {"authors", "Abstract", PART_REST, false},
    [ROLE_OTHER] = {"record", "Other members", PART_REST, true},
};

const RoleInfo *role_info(Role role)
{
    return &roles[role];
}
