// The coach and the lessons: see web/features/coach/calls.ts.
#include "teaching/coach/coach.h"
#include "apps/wasm/engine_data.h"
#include "teaching/coach/incident.h"
#include "teaching/coach/why.h"

typedef struct {
    Coach coach;
    const Game *game;
    Rules rules;
} Question;

static bool call_question(Call *call, Question *question) {
    const Game *game = call_game(call);
    Engine *engine = game ? call_engine(call) : NULL;
    if (!engine)
        return false;
    Rules rules = (Rules)game_position(game)->rules;
    *question = (Question){{engine, *loaded_engine_data(rules), COACH_NODES}, game, rules};
    return true;
}

// For questions about a game's last move.
static bool call_played_question(Call *call, Question *question) {
    return call_question(call, question) &&
           (question->game->plies > 0 || call_fail(call, "there is no move to judge"));
}

static History before_last_move(const Game *game) {
    return (History){game->positions, game->plies};
}

static Move last_move(const Game *game) {
    return game->moves[game->plies - 1];
}

// game
WASM_EXPORT(coach_hint) {
    Question question;
    if (!call_question(call, &question))
        return false;
    Why why = coach_hint(&question.coach, game_history(question.game));
    why_write_json(&call->reply, NULL, question.rules, &why);
    return true;
}

// game, whose last move is judged
WASM_EXPORT(coach_warning) {
    Question question;
    if (!call_played_question(call, &question))
        return false;
    const Game *game = question.game;
    Why why = coach_warning(&question.coach, before_last_move(game), last_move(game));
    why_write_json(&call->reply, NULL, question.rules, &why);
    return true;
}

// game, whose last move is refuted
WASM_EXPORT(coach_refutation) {
    Question question;
    if (!call_played_question(call, &question))
        return false;
    History history = before_last_move(question.game);
    Why why = coach_refutation(&question.coach, history, last_move(question.game));
    why_write_json(&call->reply, NULL, question.rules, &why);
    return true;
}

// position, side
WASM_LIGHT_EXPORT(coach_threats) {
    Position position;
    Side side;
    if (!call_position(call, &position) || !call_side(call, &side))
        return false;
    reply_squares(call, NULL, (Rules)position.rules, threatened_pieces(&position, side));
    return true;
}

// game, the side that reacts
WASM_LIGHT_EXPORT(coach_incident) {
    const Game *game = call_game(call);
    Side side;
    if (!game || !call_side(call, &side))
        return false;
    json_write_string(&call->reply, NULL, incident_name(incident_find(game, side)));
    return true;
}
