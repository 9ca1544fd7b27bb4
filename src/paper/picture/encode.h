#pragma once

#include "refdesk/paper/picture/bitmap.h"

/* Fills in the parts or cells, and the bytes, from a bitmap that covers the picture's cells. */
void picture_encode(Picture *picture, const Bitmap *bitmap);
