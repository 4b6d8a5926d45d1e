#include "domain/tournament/export.h"

#include "base/date.h"
#include "domain/tournament/action.h"
#include "domain/tournament/standings.h"
#include "game/pdn/write.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DAY_MS = 24 * 3600 * 1000 };

// A spreadsheet takes a leading = + - or @ for a formula, and a class such as 6/1 for a date. An
// apostrophe keeps both as text.
static void write_cell(Text *text, const char *cell) {
    bool misread = *cell && (strchr("=+-@", *cell) || !cell[strspn(cell, "0123456789/-:. ")]);
    text_append(text, misread ? ",\"'" : ",\"");
    for (; *cell; cell++)
        text_format(text, *cell == '"' ? "%c\"" : "%c", *cell);
    text_append_char(text, '"');
}

static void write_points(Text *text, int64_t hundredths) {
    text_format(text, ",%.10g", (double)hundredths / POINT);
}

// As on the pages: a letter for the first 26 groups, and then a number.
static void write_group(Text *text, int group) {
    if (group >= 26)
        text_format(text, ",%d", group + 1);
    else
        text_format(text, ",%c", group == NOBODY ? ' ' : 'A' + group);
}

static void write_headings(Text *text, const Tournament *t, HeadingGetter *get_heading,
                           const void *context) {
    // Without the byte order mark, Excel reads Thai in the computer's old code page.
    text_format(text, "\xef\xbb\xbf%s", get_heading(context, "rank"));
    for (const char *const *key = FIELDS("name", "team", "points", "won", "drawn", "lost"); *key;
         key++)
        write_cell(text, get_heading(context, *key));
    for (int i = 0; i < t->settings.tie_break_count; i++)
        write_cell(text, get_heading(context, get_tie_break_name(t->settings.tie_breaks[i])));
    if (t->settings.system == SYSTEM_GROUPS)
        write_cell(text, get_heading(context, "group"));
    if (t->settings.division_count)
        write_cell(text, get_heading(context, "division"));
    text_append(text, "\r\n");
}

void export_standings_csv(Text *text, const Tournament *t, HeadingGetter *get_heading,
                          const void *context) {
    StandingRow *standings = compute_standings(t);
    bool groups = t->settings.system == SYSTEM_GROUPS;
    write_headings(text, t, get_heading, context);
    for (const StandingRow *row = standings; row && row < standings + t->entrant_count; row++) {
        const Entrant *entrant = &t->entrants[row->entrant];
        if (entrant->removed)
            continue;
        text_format(text, "%d", row->rank);
        write_cell(text, entrant->name);
        write_cell(text, entrant->team);
        write_points(text, row->points);
        text_format(text, ",%d,%d,%d", row->wins, row->draws, row->losses);
        for (int i = 0; i < t->settings.tie_break_count; i++)
            write_points(text, row->tie_breaks[i]);
        if (groups)
            write_group(text, entrant->group);
        if (t->settings.division_count)
            write_cell(text, t->settings.divisions[entrant->division]);
        text_append(text, "\r\n");
    }
    text->failed |= !standings;
    free(standings);
}

// A game on a real board without a scoresheet has only its tags, its ballot and its result.
static void write_game(Text *text, const Tournament *t, const Pairing *pairing, int index) {
    const Round *round = &t->rounds[pairing->round];
    const PairingGame *entry = &pairing->games[index];
    const char *moves = json_string_value(json_object_get(entry->played, "moves"));
    const char *reason = json_string_value(json_object_get(entry->played, "reason"));
    char number[40];
    int length =
        snprintf(number, sizeof number, "%d.%d", pairing->round + 1, get_board_number(t, pairing));
    if (pairing->count > 1)
        (void)snprintf(number + length, sizeof number - length, ".%d", index + 1);
    DateText date = date_write((Date)(round->started_at / DAY_MS));
    for (char *dash = date.text; (dash = strchr(dash, '-'));)
        *dash = '.';
    int black = get_black_index(index);
    const PdnTag tags[] = {{"Event", t->settings.title},
                           {"Date", date.text},
                           {"Round", number},
                           {"Black", t->entrants[pairing->players[black]].name},
                           {"White", t->entrants[pairing->players[!black]].name},
                           {"Termination", entry->forfeit ? "forfeit" : reason}};
    Result result = entry->result == LOST_BY_BOTH ? RESULT_NONE
                    : entry->result == DRAWN      ? RESULT_DRAW
                    : entry->result == black      ? RESULT_BLACK
                                                  : RESULT_RED;
    Game game;
    const char *opening = has_type(entry->played, "scoresheet") ? NULL : round->opening;
    if (tournament_replay_game(t, opening, moves ? moves : "", &game))
        pdn_write_game(text, &game, tags, sizeof tags / sizeof *tags, result);
    else
        text->failed = true;
    game_free(&game);
}

void export_games_pdn(Text *text, const Tournament *t) {
    for (int i = 0; i < t->pairing_count; i++)
        for (int game = 0; game < t->pairings[i].count; game++)
            write_game(text, t, &t->pairings[i], game);
}
