// A tournament's standings and games as files. Each marks `text` failed if memory runs out.
#pragma once

#include "domain/tournament/tournament.h"

// Returns the heading of a column of the standings, such as "rank" or a tie-break's name.
typedef const char *HeadingGetter(const void *context, const char *column);

void export_standings_csv(Text *text, const Tournament *t, HeadingGetter *get_heading,
                          const void *context);
void export_games_pdn(Text *text, const Tournament *t);
