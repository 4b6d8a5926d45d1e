// Finished reviews on disk, one file a game, so that an interrupted `review --all` resumes.
#pragma once

#include "teaching/review/review.h"

// Appends DATA_DIRECTORY/review-checkpoints/KEY, and creates the directory. The key covers the
// game, its result, the node limit and the program's version. False if there is no such directory.
bool checkpoint_get_path(Text *path, const Game *game, Result result, uint64_t nodes);

// False if the file is missing, damaged or of another game.
bool checkpoint_load(const char *path, const Game *game, MoveReview *reviews,
                     ReviewSummary *summary);
bool checkpoint_save(const char *path, const Game *game, const MoveReview *reviews,
                     const ReviewSummary *summary);
