/* The query, sort and review that an input was left at. */
#pragma once

#include <glib.h>

typedef struct {
    char *query;
    char *sort;
    char *id; /* all three are nullptr where nothing is remembered */
} Session;

Session session_load(const char *const *paths);
void session_save(const char *const *paths, const char *query, const char *sort, const char *id);
void session_clear(Session *session);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Session, session_clear)
