#include "apps/cli/play/session.h"

#include "platform/os/terminal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LINES_AROUND_BOARD = 7, BOARD_COLUMNS = 50, PANEL_COLUMNS = 28, PLAYER_LINES = 3 };

bool screen_is_colored(void) {
    const char *no_color = getenv("NO_COLOR");
    return terminal_has_escapes() && !(no_color && *no_color);
}

BoardStyle screen_get_board_style(void) {
    if (!screen_is_colored())
        return STYLE_PLAIN;
    if (!terminal_is_utf8())
        return STYLE_ASCII;
    bool tall = terminal_get_size().rows >= board_get_line_count(STYLE_LARGE) + LINES_AROUND_BOARD;
    return tall ? STYLE_LARGE : STYLE_SMALL;
}

static void draw_player(Text *text, const Session *session, Side side) {
    bool to_move = game_position(&session->game)->turn == side && !session_is_over(session);
    text_format(text, "  %s %s", to_move ? ">" : " ",
                session_translate(session, get_side_key(side).text));
    if (side != session->player && session->level == 0)
        return;
    text_append(text, " (");
    SAY(text, session->language, side == session->player ? "terminal.you" : "terminal.computer",
        WITH_NUMBER("level", session->level));
    text_append_char(text, ')');
}

static void draw_piece_count(Text *text, const Session *session, Side side) {
    text_append(text, "    ");
    SAY(text, session->language, "terminal.pieces",
        WITH_NUMBER("number", count_squares(game_position(&session->game)->pieces[side])));
}

// One of the latest rows of the move list, each a move by Black and the reply.
static void draw_moves(Text *text, const Session *session, int row, int rows) {
    const Game *game = &session->game;
    int skipped = game->positions[0].turn == RED;
    int total = (game->plies + skipped + 1) / 2;
    row += total > rows ? total - rows : 0;
    int ply = row * 2 - skipped;
    if (row >= total || game->plies == 0)
        return;
    text_format(
        text, "  %3d. %-9s", row + 1,
        ply < 0 ? "..."
                : move_write_numbered(session->rules, session->numbering, game->moves[ply]).text);
    if (ply + 1 < game->plies)
        text_format(
            text, " %s",
            move_write_numbered(session->rules, session->numbering, game->moves[ply + 1]).text);
}

static void draw_panel_line(Text *text, const Session *session, const BoardView *view, int line) {
    int lines = board_get_line_count(view->style);
    Side side = line < lines / 2 ? opponent(view->bottom) : view->bottom;
    if (line == 0 || line == lines - 2)
        draw_player(text, session, side);
    else if (line == 1 || line == lines - 1)
        draw_piece_count(text, session, side);
    else if (view->style != STYLE_PLAIN && line >= PLAYER_LINES && line < lines - PLAYER_LINES)
        draw_moves(text, session, line - PLAYER_LINES, lines - 2 * PLAYER_LINES);
}

static void draw_board(Text *text, const Session *session) {
    const Game *game = &session->game;
    BoardView view = {
        .position = game_position(game),
        .numbering = session->numbering,
        .style = screen_get_board_style(),
        .bottom = session->flipped ? opponent(session->player) : session->player,
        .last_move = game->plies ? get_move_path(game->moves[game->plies - 1]) : 0,
        .marked = session->marked,
    };
    const char *title =
        session_translate(session, key_in("terms.rules", rule_set(session->rules)->name).text);
    if (view.style == STYLE_PLAIN)
        text_format(text, "\n %s   %s\n", title, session_translate(session, "terminal.key"));
    else
        text_format(text, "\033[H\033[J \033[1m%s\033[0m\n", title);
    bool has_panel = terminal_get_size().columns >= BOARD_COLUMNS + PANEL_COLUMNS;
    for (int line = 0; line < board_get_line_count(view.style); line++) {
        text_append_char(text, ' ');
        board_draw_line(text, &view, line);
        if (has_panel)
            draw_panel_line(text, session, &view, line);
        text_append_char(text, '\n');
    }
    text_append_char(text, '\n');
}

void screen_show(Session *session) {
    Text text = {0};
    if (session->board_changed || screen_is_colored())
        draw_board(&text, session);
    if (session->message.length)
        text_format(&text, "%s\n", text_string(&session->message));
    fputs(text_string(&text), stdout);
    fflush(stdout);
    text_free(&text);
    text_clear(&session->message);
    session->board_changed = false;
    session->marked = 0;
}
