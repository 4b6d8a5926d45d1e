#include "platform/course/course.h"

#include "game/notation/notation.h"
#include "platform/assets/assets.h"

#include <jansson.h>
#include <string.h>

static const char *get_text(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static const json_t *find_exercises(const json_t *chapters, const char *id) {
    for (size_t chapter = 0; chapter < json_array_size(chapters); chapter++) {
        const json_t *lessons = json_object_get(json_array_get(chapters, chapter), "lessons");
        for (size_t index = 0; index < json_array_size(lessons); index++) {
            const json_t *lesson = json_array_get(lessons, index);
            if (strcmp(get_text(lesson, "id"), id) == 0) {
                return json_object_get(lesson, "exercises");
            }
        }
    }
    return NULL;
}

bool course_find_lesson(Rules rules, const char *id, Lesson *lesson) {
    Bytes file = embedded_file(rules, "lessons.json");
    json_t *chapters = json_loadb(file.data, file.size, 0, NULL);
    const json_t *exercises = find_exercises(chapters, id);
    lesson->exercise_count = (int)json_array_size(exercises);
    bool found = lesson->exercise_count > 0 && lesson->exercise_count <= LESSON_MAX_EXERCISES;
    for (int index = 0; found && index < lesson->exercise_count; index++) {
        const json_t *object = json_array_get(exercises, (size_t)index);
        ExerciseFields fields = {
            get_text(object, "kind"), get_text(object, "until"), get_text(object, "fen"),
            get_text(object, json_object_get(object, "line") ? "line" : "avoid")};
        found = exercise_parse(rules, fields, &lesson->exercises[index]);
    }
    json_decref(chapters);
    return found;
}

bool course_check_attempt(const Exercise *exercise, const char *moves) {
    Game game;
    if (!game_init(&game, &exercise->start)) {
        return false;
    }
    const Tables *tables = embedded_engine_data((Rules)exercise->start.rules)->tables;
    bool solved = game_play_text(&game, moves, &(NotationError){0}) &&
                  exercise_judge(exercise, tables, &game) == ATTEMPT_SOLVED;
    game_free(&game);
    return solved;
}
