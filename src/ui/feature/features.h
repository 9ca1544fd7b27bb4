/* Every feature, each defined in the file of its name here or in ../menu. */
#pragma once

#include "ui/stage/stage.h"

extern const Feature moving_feature;
extern const Feature reading_feature;
extern const Feature following_feature;
extern const Feature paper_feature;
extern const Feature outline_menu;
extern const Feature fetching_feature;
extern const Feature choosing_feature;
extern const Feature finding_feature;
extern const Feature filtering_feature;
extern const Feature triage_feature;
extern const Feature facets_menu;
extern const Feature sort_menu;
extern const Feature similar_menu;
extern const Feature marking_feature;
extern const Feature replying_feature;
extern const Feature undoing_feature;
extern const Feature group_feature;
extern const Feature saving_feature;
extern const Feature export_menu;
extern const Feature problems_menu;
extern const Feature help_menu;
extern const Feature general_feature;
