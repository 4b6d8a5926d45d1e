#include "apps/cli/play/session.h"

#include "engine/search/levels.h"
#include "platform/assets/assets.h"
#include "platform/os/terminal.h"

#include <stdlib.h>
#include <string.h>

enum { COUNTDOWN_MOVES = 10 };

static const char *get_locale_language(void) {
    static const char *const VARIABLES[] = {"LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG", NULL};
    for (const char *const *name = VARIABLES; *name; name++) {
        const char *locale = getenv(*name);
        if (locale && *locale)
            return catalog_get_language(locale);
    }
    return "en";
}

int session_choose_language(Session *session, const Arguments *arguments) {
    const char *chosen = flag_text(arguments, "lang");
    session->language = chosen ? catalog_get_language(chosen) : get_locale_language();
    if (chosen && strcmp(chosen, session->language) != 0)
        return command_misused(arguments, "--lang: there are no words in '%s'", chosen);
    terminal_select_encoding(strcmp(session->language, "en") != 0);
    return STATUS_OK;
}

void session_end_line(Session *session) {
    if (session->message.length)
        text_append_char(&session->message, '\n');
}

void session_add_message(Session *session, const Message *message) {
    Text *said = &session->message;
    if (said->length && said->bytes[said->length - 1] != '\n')
        text_append_char(said, ' ');
    Message converted = *message;
    convert_message_squares(session->rules, session->numbering, &converted);
    catalog_append_message(said, session->language, &converted);
}

void session_add_moves(Session *session, const char *code, const Move *moves, int count) {
    Text list = {0};
    for (int i = 0; i < count; i++)
        text_format(&list, "%s%s", i ? ", " : "", move_write(session->rules, moves[i]).text);
    ADD_MESSAGE(session, code, WITH_TEXT("moves", text_string(&list)));
    text_free(&list);
}

void session_add_played_move(Session *session, Side side, Move move) {
    ADD_MESSAGE(session, "terminal.computerPlayed", WITH_WORD("side", get_side_key(side).text),
                WITH_TEXT("move", move_write(session->rules, move).text));
}

Bitboard get_move_path(Move move) {
    Route route = move_route(move);
    Bitboard path = 0;
    for (int i = 0; i < route.length; i++)
        path |= square_bit(route.squares[i]);
    return path;
}

static void announce_end(Session *session) {
    Outcome outcome = game_outcome(&session->game);
    Result result = session->agreed_result ? session->agreed_result : outcome.result;
    bool won = result == win_for(session->player);
    session_end_line(session);
    if (result == RESULT_DRAW)
        ADD_MESSAGE(session, "terminal.drawn");
    else
        ADD_MESSAGE(session, won ? "terminal.youWon" : "terminal.youLost");
    if (session->agreed_result)
        ADD_MESSAGE(session,
                    result == RESULT_DRAW ? "terminal.drawAgreed" : "terminal.youResigned");
    else
        ADD_MESSAGE(
            session, key_in("terms.reason", reason_name(outcome.reason)).text,
            WITH_WORD("loser", result == RESULT_BLACK ? "terms.side.red" : "terms.side.black"));
    session_end_line(session);
    if (won && session->level < LEVEL_COUNT)
        ADD_MESSAGE(session, "terminal.nextLevel", WITH_NUMBER("level", session->level + 1));
    else
        ADD_MESSAGE(session, "terminal.whatNext");
}

void session_announce(Session *session) {
    const Position *position = game_position(&session->game);
    if (session_is_over(session)) {
        announce_end(session);
        return;
    }
    if (position->turn != session->player)
        return;
    MoveList legal;
    legal_moves(position, &legal);
    int moves_left = (rule_set(session->rules)->no_progress_plies - position->quiet_plies + 1) / 2;
    if (move_is_capture(legal.moves[0])) {
        session->marked = capturing_pieces(position, position->turn);
        session_end_line(session);
        session_add_moves(session, "terminal.mustCapture", legal.moves, legal.count);
    } else if (moves_left <= COUNTDOWN_MOVES) {
        session_end_line(session);
        ADD_MESSAGE(session, "terms.drawCountdown", WITH_NUMBER("count", moves_left));
    }
}

void session_add_instructions(Session *session) {
    if (session_is_over(session))
        return;
    MoveList legal;
    legal_moves(game_position(&session->game), &legal);
    session_end_line(session);
    session_add_moves(session, "terminal.welcome", &legal.moves[legal.count / 2], 1);
}

void session_play(Session *session, Move move) {
    if (!game_play(&session->game, move))
        session->is_quitting = session->out_of_memory = true;
    session->board_changed = true;
    session_announce(session);
}

void session_play_computer(Session *session) {
    const Position *position = game_position(&session->game);
    uint64_t seed = mix64(session->seed + (uint64_t)session->game.plies);
    Move move = level_move(session->engine, embedded_engine_data(session->rules),
                           game_history(&session->game), session->level, seed, &session->host);
    if (session->host.should_stop(session->host.context)) {
        session->is_quitting = true;
        return;
    }
    session_add_played_move(session, position->turn, move);
    if (move_crowns(position, move))
        ADD_MESSAGE(session, "terminal.crowned");
    session_play(session, move);
}
