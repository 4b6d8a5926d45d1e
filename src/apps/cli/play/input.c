#include "apps/cli/play/session.h"

#include "apps/command/command.h"
#include "base/bytes.h"
#include "engine/search/levels.h"
#include "game/notation/characters.h"
#include "platform/assets/assets.h"
#include "teaching/coach/coach.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { HINT_NODES = 10 * COACH_NODES };

static MoveList list_legal_moves(const Session *session, Bitboard pieces) {
    MoveList list;
    legal_moves(game_position(&session->game), &list);
    int match_count = 0;
    for (int i = 0; i < list.count; i++)
        if (square_bit(move_from(list.moves[i])) & pieces)
            list.moves[match_count++] = list.moves[i];
    list.count = match_count;
    return list;
}

static void add_moves_from_square(Session *session, const char *code, Bitboard pieces) {
    MoveList list = list_legal_moves(session, pieces);
    session_add_moves(session, code, list.moves, list.count);
}

static void explain_rejection(Session *session, Rejection rejection, Square start) {
    MessageKey key = key_in("terminal.refusal", rejection_name(rejection.code));
    session->marked = rejection.squares;
    if (rejection.code == REJECTION_MUST_CAPTURE) {
        add_moves_from_square(session, key.text, rejection.squares);
    } else if (rejection.code == REJECTION_MUST_CONTINUE) {
        add_moves_from_square(session, key.text, square_bit(start));
    } else {
        Text list = {0};
        while (rejection.squares)
            text_format(&list, "%s%d", list.length ? ", " : "",
                        square_number(session->rules, pop_square(&rejection.squares)));
        ADD_MESSAGE(session, key.text, WITH_TEXT("squares", text_string(&list)));
        text_free(&list);
    }
}

static void try_route(Session *session, const Square *route, int length) {
    const Position *position = game_position(&session->game);
    Move matches[MAX_MOVES];
    int count = moves_matching(position, route, length, matches);
    Rejection rejection = explain_route(position, route, length);
    if (count == 1) {
        session_play(session, matches[0]);
    } else if (count > 1) {
        session_add_moves(session, "terminal.ambiguous", matches, count);
    } else if (rejection.code != REJECTION_NONE) {
        explain_rejection(session, rejection, route[0]);
    } else {
        MoveList list = list_legal_moves(session, square_bit(route[0]));
        for (int i = 0; i < list.count; i++)
            session->marked |= get_move_path(list.moves[i]);
        session_add_moves(session, "terminal.legalMoves", list.moves, list.count);
    }
}

// More lenient than the notation: spaces separate squares too, and a single square lists its moves.
static void execute_squares(Session *session, char *line) {
    Square route[MAX_JUMPS + 1];
    int length = 0;
    while (isdigit((unsigned char)*line) && length <= MAX_JUMPS) {
        long number = strtol(line, &line, 10);
        if (number < 1 || number > SQUARE_COUNT) {
            ADD_MESSAGE(session, "terminal.noSuchSquare");
            return;
        }
        route[length++] = square_from_number(
            session->rules, convert_square_number(session->rules, session->numbering, (int)number));
        line += strspn(line, " \t-xX,");
    }
    if (*line)
        ADD_MESSAGE(session, "terminal.notUnderstood");
    else
        try_route(session, route, length);
}

static void rewind_to(Session *session, int plies) {
    game_rewind(&session->game, plies);
    session->agreed_result = RESULT_NONE;
    session->board_changed = true;
}

static void undo_move(Session *session) {
    int plies = session->agreed_result ? session->game.plies : session->game.plies - 1;
    while (plies >= 0 && session->game.positions[plies].turn != session->player)
        plies--;
    if (plies < 0) {
        ADD_MESSAGE(session, "terminal.nothingToUndo");
        return;
    }
    rewind_to(session, plies);
    ADD_MESSAGE(session, "terminal.undone");
    session_announce(session);
}

static void show_hint(Session *session) {
    Coach coach = {session->engine, *embedded_engine_data(session->rules), HINT_NODES};
    Why why = coach_hint(&coach, game_history(&session->game));
    session->marked = get_move_path(why.line[0]);
    session_add_moves(session, "terminal.hint", why.line, 1);
    Message reason = why_message(game_position(&session->game), &why);
    if (why.code != WHY_LINE)
        session_add_message(session, &reason);
}

static void list_moves(Session *session) {
    add_moves_from_square(session, "terminal.legalMoves", ALL_SQUARES);
}

static void offer_draw(Session *session) {
    if (level_accepts_draw(session->engine, embedded_engine_data(session->rules),
                           game_history(&session->game), opponent(session->player)))
        session->agreed_result = RESULT_DRAW;
    else
        ADD_MESSAGE(session, "terminal.drawDeclined");
    session_announce(session);
}

static void resign_game(Session *session) {
    session->agreed_result = win_for(opponent(session->player));
    session_announce(session);
}

static void start_new_game(Session *session) {
    rewind_to(session, 0);
    session->seed = mix64(session->seed + 1);
    session_announce(session);
}

static void flip_board(Session *session) {
    session->flipped = !session->flipped;
    session->board_changed = true;
}

static void show_fen(Session *session) {
    text_append(&session->message, fen_write(game_position(&session->game)).text);
}

static void show_help(Session *session) {
    ADD_MESSAGE(session, "terminal.help");
}

void session_quit(Session *session) {
    session->is_quitting = true;
}

static const Action GAME_ACTIONS[] = {
    {"undo", "u", undo_move},
    {"hint", "h", show_hint, true},
    {"moves", "m", list_moves, true},
    {"draw", "draw", offer_draw, true},
    {"resign", "resign", resign_game, true},
    {"new", "new", start_new_game},
    {"flip", "f", flip_board},
    {"fen", "fen", show_fen},
    {"help", "?", show_help},
    {"quit", "q", session_quit},
    {"quit", "exit", session_quit},
    {NULL},
};

static const char *get_action_name(const Action *action, const Catalog *catalog) {
    return catalog_find(catalog->language, key_in("terminal.commands", action->name).text);
}

static const Action *get_actions(const Session *session) {
    return session->actions ? session->actions : GAME_ACTIONS;
}

const Action *input_find_action(const Session *session, const char *word) {
    for (const Action *action = get_actions(session); action->name; action++)
        for (const Catalog *catalog = CATALOGS; catalog->language; catalog++)
            if (strcasecmp(word, get_action_name(action, catalog)) == 0 ||
                strcasecmp(word, action->shortcut) == 0)
                return action;
    return NULL;
}

static void execute_command(Session *session, char *line) {
    char *rest = NULL;
    const Action *action = input_find_action(session, strtok_r(line, " \t", &rest));
    const char *operand = strtok_r(NULL, "", &rest);
    int64_t level = session->level;
    if (!action || (operand && action->act != start_new_game)) {
        ADD_MESSAGE(session, "terminal.notUnderstood");
    } else if (operand && !parse_number(operand, 1, LEVEL_COUNT, &level)) {
        ADD_MESSAGE(session, "terminal.badLevel");
    } else if (action->needs_live_game && session_is_over(session)) {
        session_announce(session);
    } else {
        session->level = (int)level;
        action->act(session);
    }
}

void input_execute(Session *session, char *line) {
    make_plain(line);
    size_t length = strlen(line);
    while (length && isspace((unsigned char)line[length - 1]))
        line[--length] = '\0';
    line += strspn(line, " \t");
    if (*line && !isdigit((unsigned char)*line))
        execute_command(session, line);
    else if (*line && !session_is_over(session))
        execute_squares(session, line);
    else
        session_announce(session);
}

// Truncates `rest` to the whole characters that it has in common with the candidate's remainder.
static void keep_common_prefix(Text *rest, bool *found, const char *candidate, const char *start,
                               size_t length) {
    if (strncmp(candidate, start, length) != 0)
        return;
    candidate += length;
    size_t shared = *found ? 0 : strlen(candidate);
    while (*found) {
        size_t size = utf8_read(candidate + shared, strlen(candidate + shared), &(uint32_t){0});
        if (size == 0 || strncmp(candidate + shared, text_string(rest) + shared, size) != 0)
            break;
        shared += size;
    }
    text_clear(rest);
    text_append_bytes(rest, candidate, shared);
    *found = true;
}

void input_complete(void *context, const char *start, size_t length, Text *rest) {
    const Session *session = context;
    bool found = false;
    MoveList list = list_legal_moves(session, session_is_over(session) ? 0 : ALL_SQUARES);
    for (int i = 0; i < list.count; i++)
        keep_common_prefix(
            rest, &found,
            move_write_numbered(session->rules, session->numbering, list.moves[i]).text, start,
            length);
    for (const Action *action = get_actions(session); action->name && length; action++)
        for (const Catalog *catalog = CATALOGS; catalog->language; catalog++)
            keep_common_prefix(rest, &found, get_action_name(action, catalog), start, length);
}
