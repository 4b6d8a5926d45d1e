// A terminal session: the game, its input and its display.
#pragma once

#include "apps/command/command.h"
#include "engine/search/engine.h"
#include "game/notation/notation.h"
#include "game/rules/movegen.h"
#include "platform/i18n/catalog.h"

typedef struct Session Session;

// A command that the player can type.
typedef struct {
    const char *name; // in terminal.json; NULL ends a list
    const char *shortcut;
    void (*act)(Session *session);
    bool needs_live_game;
} Action;

struct Session {
    Game game;
    Rules rules;
    Numbering numbering; // of typed and displayed squares; session_add_message converts messages
    Side player;
    int level; // 0 in a puzzle, where the replies are fixed
    uint64_t seed;
    Engine *engine;
    Host host;
    Result agreed_result;  // by resignation or agreement
    const Action *actions; // NULL for those of a game
    bool is_quitting;
    bool out_of_memory;

    const char *language;
    bool flipped;
    bool board_changed;
    Bitboard marked;
    Text message; // shown under the board
};

static inline bool session_is_over(const Session *session) {
    return session->agreed_result != RESULT_NONE ||
           game_outcome(&session->game).result != RESULT_NONE;
}

#define LANG_FLAG FLAG("lang", "CODE", "the language, such as en or th, instead of your locale's")

// Takes the language from --lang or the user's locale, installed or not. Returns a STATUS.
int session_choose_language(Session *session, const Arguments *arguments);

// Adds a sentence of the catalogs to the message: ADD_MESSAGE(session, "terminal.undone").
#define ADD_MESSAGE(session, ...) session_add_message(session, (Message[]){MESSAGE(__VA_ARGS__)})
void session_add_message(Session *session, const Message *message);

// Adds a sentence that takes {moves}.
void session_add_moves(Session *session, const char *code, const Move *moves, int count);
void session_add_played_move(Session *session, Side side, Move move);
void session_end_line(Session *session);

static inline const char *session_translate(const Session *session, const char *code) {
    return catalog_find(session->language, code);
}

static inline MessageKey get_side_key(Side side) {
    return key_in("coach.side", side_name(side));
}

// Adds messages for the result, a forced capture, and an approaching draw.
void session_announce(Session *session);

// Adds the message that explains how to type a move.
void session_add_instructions(Session *session);

void session_play(Session *session, Move move);
void session_play_computer(Session *session);
void session_quit(Session *session);

// The squares that a move starts from and lands on.
Bitboard get_move_path(Move move);

// Executes a typed move, square or command. May modify `line`.
void input_execute(Session *session, char *line);

// The session's command that a word names, in any language, or NULL.
const Action *input_find_action(const Session *session, const char *word);

// A Completer for a session: sets rest to what every move or command that starts with these bytes
// goes on with.
void input_complete(void *context, const char *start, size_t length, Text *rest);

// The board as lines of text.
typedef enum {
    STYLE_PLAIN, // letters, beside a map of the square numbers
    STYLE_ASCII, // color
    STYLE_SMALL, // color and block characters, for 24 lines
    STYLE_LARGE,
} BoardStyle;

typedef struct {
    const Position *position;
    Numbering numbering;
    BoardStyle style;
    Side bottom;
    Bitboard last_move;
    Bitboard marked; // what a hint or an error refers to
} BoardView;

int board_get_line_count(BoardStyle style);

// Appends one line, without its end. The lines of a board are equally wide.
void board_draw_line(Text *text, const BoardView *view, int line);

// Whether the game redraws one colored screen. Otherwise it prints plain text that scrolls.
bool screen_is_colored(void);

// The richest style that the terminal and the locale allow.
BoardStyle screen_get_board_style(void);

// Shows the board and the message, then clears the message.
void screen_show(Session *session);
