#pragma once

#include "refdesk/maths/maths.h"
