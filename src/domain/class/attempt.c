#include "domain/class/attempt.h"

#include "engine/search/levels.h"
#include "teaching/ending/ending.h"
#include "teaching/puzzle/record.h"

#include <string.h>

enum { MAX_HINTS = 1000 };

typedef struct {
    const ClassResources *resources;
    const json_t *item;
    const Attempt *attempt;
    Game game; // the attempt's moves
    AttemptResult *result;
    DomainError *error;
} Check;

bool attempt_read(json_t *body, Attempt *attempt, DomainError *error) {
    *attempt = (Attempt){.id = ""};
    if (!body_has_only(body,
                       FIELDS("id", "assignment", "version", "item", "moves", "lines", "seeds",
                              "shown", "hints"),
                       error) ||
        !require_fields(body, FIELDS("id", "assignment", "item"), error) ||
        !body_text(body, "id", &attempt->id, error) ||
        !body_text(body, "assignment", &attempt->assignment, error) ||
        !body_number(body, "item", 0, ASSIGNMENT_MAX_ITEMS - 1, &attempt->item_index, error) ||
        !read_array_field(body, "moves", JSON_STRING, LINE_MAX_PLIES, &attempt->moves, error) ||
        !read_array_field(body, "lines", JSON_ARRAY, ITEM_MAX_EXERCISES, &attempt->lines, error) ||
        !read_array_field(body, "seeds", JSON_INTEGER, LINE_MAX_PLIES, &attempt->seeds, error) ||
        !body_number(body, "version", 1, INT32_MAX, &attempt->items_version, error) ||
        !body_flag(body, "shown", &attempt->shown, error) ||
        !body_number(body, "hints", 0, MAX_HINTS, &attempt->hint_count, error))
        return false;
    return (*attempt->id && strlen(attempt->id) <= ATTEMPT_MAX_ID_LENGTH) ||
           REJECT(error, "bad-request.attempt-id", WITH_NUMBER("max", ATTEMPT_MAX_ID_LENGTH));
}

// Two routes with the same effect are recorded as one choice, so that they are counted together.
static void record_choice(Check *check, int ply) {
    const Position *position = &check->game.positions[ply];
    MoveList list;
    distinct_moves(position, &list);
    for (int i = 0; i < list.count; i++)
        if (move_same_effect(list.moves[i], check->game.moves[ply]))
            check->result->choice = move_write(check->resources->rules, list.moves[i]);
    check->result->choice_fen = fen_write(position);
}

// Returns the number of leading plies of the attempt that follow the item's solution, or -1 after
// an error. Unless it is NULL, `puzzle` gets the position and the solution.
static int count_matching_plies(const Check *check, Puzzle *puzzle) {
    const Game *game = &check->game;
    Game solution;
    int count = -1;
    if (replay_line(check->resources->rules, get_string_field(check->item, "fen"),
                    json_object_get(check->item, "solution"), &solution, check->error)) {
        count = 0;
        while (count < game->plies && count < solution.plies &&
               move_same_effect(game->moves[count], solution.moves[count]))
            count++;
        for (int ply = 0; puzzle && ply < solution.plies && ply < PUZZLE_MAX_PLIES; ply++)
            puzzle->solution[puzzle->plies++] = solution.moves[ply];
    }
    game_free(&solution);
    return count;
}

static bool is_line_solved(Check *check) {
    const json_t *alternatives = json_object_get(check->item, "alternatives");
    Puzzle puzzle = {check->game.positions[0]};
    int matching = count_matching_plies(check, &puzzle);
    if (matching == (int)json_array_size(json_object_get(check->item, "solution")))
        return true;
    if (matching < 0 || matching == check->game.plies || matching % 2 == 1)
        return false;
    for (size_t i = 0; i < json_array_size(alternatives); i++)
        record_read_alternatives(json_string_value(json_array_get(alternatives, i)), &puzzle);
    if (puzzle_has_alternative(&puzzle, matching, check->game.moves[matching]))
        return true;
    record_choice(check, matching);
    return false;
}

static bool is_question_solved(Check *check) {
    if (check->game.plies != 1)
        return REJECT(check->error, "bad-request.one-move");
    record_choice(check, 0);
    return count_matching_plies(check, NULL) == 1;
}

// The defender's moves must be those that the tables choose, as on the pupil's page.
static bool is_ending_solved(Check *check) {
    const Game *game = &check->game;
    const Tables *tables = check->resources->get_engine_data(check->resources->rules)->tables;
    Goal goal = strcmp(get_string_field(check->item, "ending"), "win") ? GOAL_HOLD : GOAL_WIN;
    for (int ply = 0; tables && ply <= game->plies; ply++) {
        EndingStatus status = ending_get_status(tables, (History){game->positions, ply + 1}, goal);
        if (status.state == ENDING_MISSED && ply % 2 == 1)
            record_choice(check, ply - 1);
        if (status.state != ENDING_OPEN)
            return status.state == ENDING_REACHED;
        if (ply % 2 == 1 && ply < game->plies && !move_same_effect(game->moves[ply], status.move))
            return false;
    }
    return false;
}

// The winner is taken to be the pupil, and each move of the loser must be the level's own.
static bool is_level_beaten(Check *check) {
    const Game *game = &check->game;
    for (int ply = 0; ply < game->plies; ply++)
        if (history_outcome((History){game->positions, ply + 1}).result != RESULT_NONE)
            return false;
    Result result = game_outcome(game).result;
    if (result != RESULT_BLACK && result != RESULT_RED)
        return false;
    Engine *engine = engine_create(LEVEL_HASH_BYTES);
    if (!engine)
        return REJECT(check->error, "no-memory");
    const EngineData *data = check->resources->get_engine_data(check->resources->rules);
    int level = (int)json_integer_value(json_object_get(check->item, "level"));
    bool genuine = true;
    for (int ply = result == RESULT_BLACK; genuine && ply < game->plies; ply += 2) {
        json_int_t seed = json_integer_value(json_array_get(check->attempt->seeds, (size_t)ply));
        Move move = level_move(engine, data, (History){game->positions, ply + 1}, level,
                               (uint64_t)seed, NULL);
        genuine = move_same_effect(move, game->moves[ply]);
    }
    engine_destroy(engine);
    return genuine;
}

static bool is_lesson_finished(Check *check) {
    const ClassResources *resources = check->resources;
    Exercise exercises[ITEM_MAX_EXERCISES];
    int count = resources->find_lesson(resources->rules, get_string_field(check->item, "lesson"),
                                       exercises);
    const Tables *tables = resources->get_engine_data(resources->rules)->tables;
    bool finished = count > 0 && json_array_size(check->attempt->lines) == (size_t)count;
    for (int i = 0; finished && i < count; i++) {
        Game game;
        finished =
            replay_line(resources->rules, fen_write(&exercises[i].start).text,
                        json_array_get(check->attempt->lines, (size_t)i), &game, check->error) &&
            exercise_judge(&exercises[i], tables, &game) == ATTEMPT_SOLVED;
        game_free(&game);
    }
    return finished;
}

// Each function returns false both for an unsolved item and after an error.
static const struct {
    const char *kind;
    bool (*is_solved)(Check *check);
} CHECKS[] = {
    {"puzzle", is_line_solved},   {"problem", is_line_solved}, {"question", is_question_solved},
    {"ending", is_ending_solved}, {"level", is_level_beaten},  {"lesson", is_lesson_finished},
};

bool attempt_check(const ClassResources *resources, const json_t *item, const Attempt *attempt,
                   AttemptResult *result, DomainError *error) {
    *result = (AttemptResult){OUTCOME_WRONG};
    Check check = {resources, item, attempt, .result = result, .error = error};
    const char *kind = get_string_field(item, "kind");
    const char *fen = json_string_value(json_object_get(item, "fen"));
    if (replay_line(resources->rules, fen, attempt->moves, &check.game, error)) {
        if (strcmp(kind, "lesson") != 0)
            result->start = fen_write(check.game.positions);
        for (int ply = 0; ply < check.game.plies; ply++)
            text_format(&result->moves, "%s%s", ply ? " " : "",
                        move_write(resources->rules, check.game.moves[ply]).text);
        for (size_t i = 0; i < sizeof CHECKS / sizeof *CHECKS; i++)
            if (strcmp(kind, CHECKS[i].kind) == 0 && CHECKS[i].is_solved(&check))
                result->outcome = OUTCOME_SOLVED;
        // Only these kinds have a solution to see.
        if (attempt->shown && fen && strcmp(kind, "question") != 0)
            result->outcome = OUTCOME_SHOWN;
    }
    game_free(&check.game);
    return !error->key && (!result->moves.failed || REJECT(error, "no-memory"));
}
