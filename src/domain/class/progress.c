#include "domain/class/progress.h"

#include <math.h>
#include <string.h>

enum {
    LOWEST_BAND_RATING = 850,
    BAND_WIDTH = 200,
    // Puzzles this far below a pupil's rating are solved at the first try three times in five.
    TARGET_OFFSET = 70,
    MIN_K_FACTOR = 40,
    INITIAL_K_FACTOR = 200,
};

const char *get_outcome_name(AttemptOutcome outcome) {
    static const char *const NAMES[] = {"wrong", "solved", "shown"};
    return NAMES[outcome];
}

Marks marks_read(const char *stored, int item_count) {
    Marks marks = {0};
    size_t count = item_count < ASSIGNMENT_MAX_ITEMS ? (size_t)item_count : ASSIGNMENT_MAX_ITEMS;
    memset(marks.text, MARK_OPEN, count);
    for (size_t i = 0; stored && i < count && stored[i]; i++)
        marks.text[i] = stored[i];
    return marks;
}

Mark mark_apply(Mark mark, AttemptOutcome outcome, int hint_count) {
    if (mark != MARK_OPEN && mark != MARK_WRONG)
        return mark;
    if (outcome != OUTCOME_SOLVED)
        return outcome == OUTCOME_SHOWN ? MARK_SHOWN : MARK_WRONG;
    return mark == MARK_OPEN && hint_count == 0 ? MARK_CLEAN : MARK_HELPED;
}

void totals_add_marks(MarkTotals *totals, const Marks *marks) {
    for (const char *mark = marks->text; *mark; mark++) {
        bool solved = *mark == MARK_CLEAN || *mark == MARK_HELPED;
        totals->assigned++;
        totals->finished += solved || *mark == MARK_SHOWN;
        totals->solved += solved;
        totals->clean += *mark == MARK_CLEAN;
        totals->shown += *mark == MARK_SHOWN;
    }
}

int update_pupil_rating(int rating, int try_count, int puzzle_rating, Mark mark) {
    double expected = 1 / (1 + pow(10, (puzzle_rating - rating) / 400.0));
    double score = mark == MARK_CLEAN ? 1 : mark == MARK_HELPED ? 0.5 : 0;
    double k_factor = fmax(MIN_K_FACTOR, INITIAL_K_FACTOR / (1 + try_count / 8.0));
    return rating + (int)lround(k_factor * (score - expected));
}

int get_band_rating(int band) {
    return LOWEST_BAND_RATING + BAND_WIDTH * band;
}

int get_band_for_rating(int rating) {
    int band = (rating - TARGET_OFFSET - LOWEST_BAND_RATING + BAND_WIDTH / 2) / BAND_WIDTH;
    return band < 0 ? 0 : band < BAND_COUNT ? band : BAND_COUNT - 1;
}

void item_themes_read(const char *text, ItemThemes *themes) {
    memset(themes, THEME_COUNT, sizeof *themes);
    int band = 0;
    for (int index = 0; *text && band < BAND_COUNT;) {
        if (*text == ';') {
            band++;
            index = 0;
            text++;
            continue;
        }
        char name[32] = "";
        size_t length = strcspn(text, ",");
        Theme theme;
        if (length < sizeof name)
            memcpy(name, text, length);
        if (index < ASSIGNMENT_MAX_ITEMS && theme_from_name(name, &theme))
            themes->at[band][index] = (uint8_t)theme;
        index++;
        text += length + (text[length] != '\0');
    }
    for (int copy = band + 1; copy < BAND_COUNT; copy++)
        memcpy(themes->at[copy], themes->at[0], sizeof themes->at[0]);
}

void themes_add_marks(ThemeRecord records[THEME_COUNT], const ItemThemes *themes, int band,
                      const Marks *marks) {
    for (int i = 0; marks->text[i] && band >= 0 && band < BAND_COUNT; i++) {
        int theme = themes->at[band][i];
        if (theme < THEME_COUNT && marks->text[i] != MARK_OPEN) {
            records[theme].tries++;
            records[theme].clean += marks->text[i] == MARK_CLEAN;
        }
    }
}

int get_clean_percent(ThemeRecord record) {
    return record.tries < MIN_TRIES_FOR_RATE
               ? -1
               : (100 * record.clean + record.tries / 2) / record.tries;
}
