/* Referee reports as text or Markdown, whoever sent them. A file becomes one JSON record:
 *
 *     {"text_report": [{"kind": "review", "id": ..., "paper": ..., "title": ...,
 *                       "reviewer": "Reviewer 1", "content": {"Rating": "6", "text": ...}}]}
 *
 * The kinds are letter, review, meta-review, decision and response; a response may have "replyto".
 * Ids and papers' keys come from the words alone, so they outlast a file's name and line ends. */
#pragma once

#include <glib.h>

/* `text` is any bytes, followed by a NUL. False, with nothing appended, where it holds no review.
 * Prose with no sign of being one counts only where the user `named` the file. */
[[nodiscard]] bool report_convert(const char *text, size_t length, bool named, GString *json);
