// What a pupil's attempts add up to: a mark for each item, a rating, and a record for each theme.
#pragma once

#include "domain/class/class.h"
#include "teaching/puzzle/theme.h"

enum {
    BAND_COUNT = 5, // difficulty bands of an adaptive item
    PUPIL_INITIAL_RATING = 900,
    MIN_TRIES_FOR_RATE = 5,        // fewer first tries give no success rate
    MIN_TRIES_FOR_RATING = 10,     // and with fewer than these, no rating is reported
    MIN_PUPILS_FOR_WRONG_MOVE = 2, // a wrong move of fewer pupils is not called common
};

typedef enum { OUTCOME_WRONG, OUTCOME_SOLVED, OUTCOME_SHOWN } AttemptOutcome;

// The characters are stored and public.
typedef enum {
    MARK_OPEN = '-',
    MARK_WRONG = 'w',  // tried, and still open
    MARK_CLEAN = 'c',  // solved at the first try, with no hint
    MARK_HELPED = 'h', // solved after a wrong try or a hint
    MARK_SHOWN = 's',  // finished by seeing the solution
} Mark;

// One mark for each item of an assignment.
typedef struct {
    char text[ASSIGNMENT_MAX_ITEMS + 1];
} Marks;

const char *get_outcome_name(AttemptOutcome outcome);

// Returns `stored`, which may be NULL or empty, padded with MARK_OPEN to `item_count` marks.
Marks marks_read(const char *stored, int item_count);

// Returns the mark after an attempt. A finished item keeps its mark.
Mark mark_apply(Mark mark, AttemptOutcome outcome, int hint_count);

typedef struct {
    int assigned;
    int finished; // solved or shown
    int solved;
    int clean;
    int shown;
} MarkTotals;

void totals_add_marks(MarkTotals *totals, const Marks *marks);

// Returns the pupil's Elo rating after a first try that earned `mark`. `try_count` counts the
// earlier first tries: the rating moves faster while it is small.
int update_pupil_rating(int rating, int try_count, int puzzle_rating, Mark mark);

// The puzzle rating at the centre of `band`, and the band that suits a pupil's `rating`.
int get_band_rating(int band);
int get_band_for_rating(int rating);

// The theme of each item for each band; THEME_COUNT for an item that has none.
typedef struct {
    uint8_t at[BAND_COUNT][ASSIGNMENT_MAX_ITEMS];
} ItemThemes;

// Parses the output of items_write_themes.
void item_themes_read(const char *text, ItemThemes *themes);

typedef struct {
    int tries; // puzzles tried
    int clean;
} ThemeRecord;

void themes_add_marks(ThemeRecord records[THEME_COUNT], const ItemThemes *themes, int band,
                      const Marks *marks);

// Returns the percentage solved at the first try, or -1 below MIN_TRIES_FOR_RATE.
int get_clean_percent(ThemeRecord record);
