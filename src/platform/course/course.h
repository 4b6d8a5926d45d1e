// The lessons of data/RULES/lessons.json, for programs that check attempts outside the browser.
// Safe to call from many threads.
#pragma once

#include "teaching/lesson/exercise.h"

enum { LESSON_MAX_EXERCISES = 4 };

typedef struct {
    int exercise_count;
    Exercise exercises[LESSON_MAX_EXERCISES];
} Lesson;

// Returns false if the course of `rules` has no lesson `id`.
bool course_find_lesson(Rules rules, const char *id, Lesson *lesson);

// Whether `moves`, both sides' and separated by spaces, solve the exercise. An illegal move fails.
bool course_check_attempt(const Exercise *exercise, const char *moves);
