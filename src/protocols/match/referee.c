#include "protocols/match/referee.h"

#include "game/notation/notation.h"
#include "game/rules/movegen.h"

#include <stdlib.h>

void streaks_note(ScoreStreaks *streaks, Side mover, const Choice *choice) {
    if (!choice->scored) {
        return;
    }
    int score = choice->score;
    streaks->winning[mover] = score >= WIN_SCORE ? streaks->winning[mover] + 1 : 0;
    streaks->losing[mover] = score <= -WIN_SCORE ? streaks->losing[mover] + 1 : 0;
    streaks->level[mover] = abs(score) <= DRAW_SCORE ? streaks->level[mover] + 1 : 0;
}

Result result_by_scores(const ScoreStreaks *streaks, int plies) {
    for (Side side = BLACK; side <= RED; side++) {
        if (streaks->winning[side] >= WIN_MOVES && streaks->losing[opponent(side)] >= WIN_MOVES) {
            return win_for(side);
        }
    }
    bool level = streaks->level[BLACK] >= DRAW_MOVES && streaks->level[RED] >= DRAW_MOVES;
    return level && plies >= DRAW_FIRST_PLY ? RESULT_DRAW : RESULT_NONE;
}

Result result_by_tables(Adjudication adjudication, const Position *position) {
    int pieces = position_piece_count(position);
    if (!adjudication.tables || pieces > adjudication.draw_pieces) {
        return RESULT_NONE;
    }
    Verdict verdict = tables_probe(adjudication.tables, position).verdict;
    switch (pieces <= 4 || verdict == VERDICT_DRAW ? verdict : VERDICT_UNKNOWN) {
    case VERDICT_WIN:
        return win_for(position->turn);
    case VERDICT_LOSS:
        return win_for(opponent(position->turn));
    case VERDICT_DRAW:
        return RESULT_DRAW;
    default:
        return RESULT_NONE;
    }
}

static bool set_result(PlayedGame *played, Result result, const char *ending) {
    played->result = result;
    played->ending = ending;
    return result != RESULT_NONE;
}

static bool is_over(PlayedGame *played, Adjudication adjudication, const ScoreStreaks *streaks) {
    const Game *game = &played->game;
    Outcome outcome = game_outcome(game);
    return set_result(played, outcome.result, reason_name(outcome.reason)) ||
           set_result(played, result_by_tables(adjudication, game_position(game)), "tables") ||
           (adjudication.by_scores &&
            set_result(played, result_by_scores(streaks, game->plies), "scores"));
}

// NO_MOVE if the player forfeits.
static Move get_next_move(Player *player, PlayedGame *played, ScoreStreaks *streaks, Text *note) {
    const Position *position = game_position(&played->game);
    MoveList moves;
    distinct_moves(position, &moves);
    if (moves.count == 1) {
        return moves.moves[0];
    }
    ResourceUsage *usage = &played->usages[position->turn];
    Choice choice;
    Text error = {0};
    if (player_choose(player, &played->game, &choice, &error)) {
        usage->moves++;
        usage->nodes += (int64_t)choice.nodes;
        usage->cpu_us = player->cpu_us;
        streaks_note(streaks, position->turn, &choice);
    } else {
        usage->forfeits++;
        text_format(note, "%s forfeits at %s: it %s", player->settings->name,
                    fen_write(position).text, text_string(&error));
    }
    text_free(&error);
    return choice.move;
}

static bool prepare_player(Player *player, uint64_t seed, Text *note) {
    Text error = {0};
    bool seated = player_begin_game(player, seed, &error);
    if (!seated) {
        text_format(note, "%s %s", player->settings->name, text_string(&error));
    }
    text_free(&error);
    return seated;
}

bool referee_play(Player *const players[2], Adjudication adjudication, uint64_t seed,
                  PlayedGame *played, Text *note) {
    Random random = {seed};
    if (!prepare_player(players[BLACK], random_next(&random), note) ||
        !prepare_player(players[RED], random_next(&random), note)) {
        return false;
    }
    ScoreStreaks streaks = {0};
    while (!is_over(played, adjudication, &streaks)) {
        Side turn = game_position(&played->game)->turn;
        Move move = get_next_move(players[turn], played, &streaks, note);
        if (move == NO_MOVE) {
            return set_result(played, win_for(opponent(turn)), "forfeit");
        }
        if (!game_play(&played->game, move)) {
            text_append(note, "out of memory");
            return false;
        }
    }
    return true;
}
