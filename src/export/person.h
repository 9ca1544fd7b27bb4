/* An author's name, as arXiv and OpenReview give it, in its parts. */
#pragma once

#include <glib.h>

/* Owns its strings, which are as a reader sees them, and "" where there is no such part. */
typedef struct {
    char *given;
    char *family; /* with its "van der"; the whole name of a group */
    char *suffix;
    bool is_group;
} Person;

Person person_parse(const char *name);
void person_clear(Person *person);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Person, person_clear)
