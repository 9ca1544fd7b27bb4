/* What a heading or a member's name announces, by its words. Every venue and journal words its
 * form differently, but from a small stock. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Longer text is a sentence, and announces nothing. */
constexpr size_t TOPIC_LENGTH_LIMIT = 160;

typedef enum : uint8_t {
    TOPIC_NONE,
    TOPIC_SUMMARY,
    TOPIC_STRENGTHS,
    TOPIC_REMARKS, /* other prose that asks for nothing: ethics, limitations, a conclusion */
    TOPIC_REFERENCES,
    TOPIC_RATING,
    TOPIC_CONFIDENCE,
    TOPIC_CONFIDENTIAL,
    TOPIC_LABEL, /* a tool's own, within a comment: "Quote", "Status" */
    TOPIC_MIXED, /* this and the rest hold comments; here, of no stated weight */
    TOPIC_MAJOR,
    TOPIC_MINOR,
} Topic;

typedef enum : uint32_t {
    SENSE_FILLER = 1 << 0,
    SENSE_SUMMARY = 1 << 1,
    SENSE_STRENGTH = 1 << 2,
    SENSE_WEAKNESS = 1 << 3,
    SENSE_MAJOR = 1 << 4,
    SENSE_MINOR = 1 << 5,
    SENSE_QUESTION = 1 << 6,
    SENSE_COMMENT = 1 << 7,
    SENSE_REMARKS = 1 << 8,
    SENSE_REFERENCE = 1 << 9,
    SENSE_RATING = 1 << 10,
    SENSE_OVERALL = 1 << 11,
    SENSE_CONFIDENCE = 1 << 12,
    SENSE_SECRET = 1 << 13,
    SENSE_TOWARDS = 1 << 14,
    SENSE_EDITOR = 1 << 15,
    SENSE_AUTHOR = 1 << 16,
    SENSE_NOT = 1 << 17,
    SENSE_REASON = 1 << 18,
    SENSE_ACCEPT = 1 << 19,
    SENSE_REJECT = 1 << 20,
    SENSE_LABEL = 1 << 21,
    SENSE_REVIEWER = 1 << 22,
    SENSE_REVIEW = 1 << 23,
    SENSE_RESPONSE = 1 << 24,
    SENSE_META = 1 << 25,
    SENSE_DECISION = 1 << 26,
    SENSE_ORDINAL = 1 << 27,
    SENSE_PAPER_PART = 1 << 28, /* a heading that papers have */
    SENSE_FINAL = 1 << 29,
    SENSE_ETHICS = 1 << 30,
    SENSE_TO_EDITOR = 1U << 31, /* of a whole wording: "to" or "for", and later "editor" */
} Sense;

typedef struct {
    uint32_t senses; /* of all its words */
    int words;       /* runs of letters */
    int unknown;
} Wording;

/* A set of Sense for one word in any case, singular or plural; 0 for an unknown one. */
uint32_t topic_senses(const char *word, size_t length);
Wording topic_wording(const char *text, size_t length);
/* The same for a member's name, which is mostly one that this thread has just seen. */
Wording topic_name_wording(const char *name, size_t length);

/* The name of a form's field may have any other words. A line of prose may have none, or the
 * title of a comment would pass for the start of a section. */
Topic topic_of_field(Wording wording);
Topic topic_of_line(Wording wording);
