/* Makes the pictures of one PDF at a time in the background, and keeps the latest in memory. */
#pragma once

#include "refdesk/base/task.h"
#include "refdesk/paper/picture/picture.h"

constexpr size_t DARKROOM_MEGABYTES = 32;

typedef struct Darkroom Darkroom;

Darkroom *darkroom_new(Waker waker);
void darkroom_free(Darkroom *darkroom);

/* Later orders are for this file as it is now. */
void darkroom_use(Darkroom *darkroom, const char *path);

/* Borrowed until darkroom_collect; nullptr where it has not been made. */
Picture *darkroom_find(const Darkroom *darkroom, const PictureOrder *order);
/* Replaces the list of what is to be made, the most urgent first. Work on others gives way. */
void darkroom_want(Darkroom *darkroom, const PictureOrder *orders, guint count);

/* Takes in what is finished, and goes on with the list. True where there is a new picture. */
bool darkroom_collect(Darkroom *darkroom);
bool darkroom_is_busy(const Darkroom *darkroom);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Darkroom, darkroom_free)
