#include "apps/cli/review/report.h"

#include "game/notation/characters.h"
#include "game/pdn/write.h"
#include "platform/i18n/catalog.h"

#include <string.h>

enum { GRAPH_WIDTH = 20 };

static const char *const SIDE_TITLES[] = {"Black", "Red"};

static Rules get_rules(const Game *game) {
    return (Rules)game->positions[0].rules;
}

static void write_row(Text *text, const Game *game, int ply, const MoveReview *review) {
    int black = review->mover == BLACK ? review->after : EXPECT_WIN - review->after;
    int filled = (black * GRAPH_WIDTH + EXPECT_DRAW) / EXPECT_WIN;
    text_format(text, "%3d%-4s%-12s", get_move_number(game, ply),
                review->mover == BLACK ? "." : "...",
                move_write(get_rules(game), review->move).text);
    for (int column = 0; column < GRAPH_WIDTH; column++) {
        text_append_char(text, column < filled ? '#' : '.');
    }
    text_format(text, " %3d%%  %s", (black + 5) / 10, grade_name(review->grade));
    if (review->grade >= GRADE_INACCURACY) {
        text_format(text, ", better %s", move_write(get_rules(game), review->best).text);
    }
}

static void write_moment(Text *text, const Game *game, int ply, const MoveReview *review) {
    Rules rules = get_rules(game);
    text_format(text, "\n  Move %d, %s played %s (%s%s). %s was better.\n    ",
                get_move_number(game, ply), SIDE_TITLES[review->mover],
                move_write(rules, review->move).text, grade_name(review->grade),
                review->decides ? ", the losing move" : "", move_write(rules, review->best).text);
    Message reason = why_message(&game->positions[ply], &review->why);
    text_format(text, "%s Line:", english(&reason).text);
    for (int index = 0; index < review->why.length; index++) {
        text_format(text, " %s", move_write(rules, review->why.line[index]).text);
    }
}

static void write_game_summary(Text *text, const GameReport *report) {
    const Game *game = report->game;
    ReviewSummary summary = report->summary;
    for (int side = BLACK; side <= RED; side++) {
        const int *counts = summary.grade_counts[side];
        if (summary.accuracy[side] == NO_ACCURACY) {
            text_format(text, "\n%s had no choice to make.", SIDE_TITLES[side]);
        } else {
            text_format(text, "\n%s: accuracy %d%%, inaccuracies %d, mistakes %d, blunders %d.",
                        SIDE_TITLES[side], summary.accuracy[side], counts[GRADE_INACCURACY],
                        counts[GRADE_MISTAKE], counts[GRADE_BLUNDER]);
        }
    }
    if (summary.resigned_early) {
        text_format(
            text,
            "\n\n%s lost, but could still hold the last position, as far as this search sees.",
            SIDE_TITLES[report->record->result == RESULT_BLACK ? RED : BLACK]);
    }
    text_append(text, summary.moment_count ? "\n\nKey moments:" : "\n\nNeither side went wrong.");
    for (int index = 0; index < summary.moment_count; index++) {
        write_moment(text, game, summary.moments[index], &report->reviews[summary.moments[index]]);
    }
    text_append_char(text, '\n');
}

void write_review_table(Text *text, const GameReport *report) {
    text_format(text, "%-19s%-27s%s\n", "       Move", "Black's expected result", "Verdict");
    for (int ply = 0; ply < report->game->plies; ply++) {
        write_row(text, report->game, ply, &report->reviews[ply]);
        text_append_char(text, '\n');
    }
    write_game_summary(text, report);
}

void write_review_json(Text *text, const GameReport *report, bool has_game_number) {
    for (int ply = 0; ply < report->game->plies; ply++) {
        JsonWriter json = {.text = text};
        json_open_object(&json, NULL);
        if (has_game_number) {
            json_write_number(&json, "game", report->number);
        }
        review_write_fields(&json, get_rules(report->game), ply, &report->reviews[ply]);
        json_close_object(&json);
        text_append_char(text, '\n');
    }
}

void write_review_line(Text *text, const GameReport *report, Numbering numbering) {
    const Game *game = report->game;
    text_format(text, "Game %d: ", report->number);
    for (Side side = BLACK; side <= RED; side++) {
        const char *name = record_get_player(report->record, side);
        text_format(text, "%s%s", side == RED ? " v " : "", name ? name : SIDE_TITLES[side]);
        if (report->summary.accuracy[side] != NO_ACCURACY) {
            text_format(text, " (%d%%)", report->summary.accuracy[side]);
        }
    }
    text_format(text, ", %s", pdn_result_text(report->record->result));
    int ply = report->summary.deciding;
    if (ply != NO_MOMENT) {
        text_format(text, ", lost at move %d by %s", get_move_number(game, ply),
                    move_write_numbered(get_rules(game), numbering, game->moves[ply]).text);
    }
    text_append_char(text, '\n');
}

static void write_tally(Text *text, Tally tally) {
    text_format(text, "%d game%s, +%d =%d -%d", tally.games, tally.games == 1 ? "" : "s",
                tally.wins, tally.draws, tally.losses);
}

static void write_summary_entry(Text *text, const SummaryEntry *entry, Numbering numbering) {
    text_append(text, "  ");
    if (entry->better != NO_MOVE) {
        text_format(text, "Move %d, ", entry->move_number);
    }
    if (entry->topic == TOPIC_MISTAKE_KIND) {
        text_append(text, entry->name);
    } else {
        convert_move_text(entry->rules, numbering, entry->name, text);
        text_format(text, " as %s", SIDE_TITLES[entry->side]);
    }
    if (entry->better != NO_MOVE) {
        text_format(text, " instead of %s",
                    move_write_numbered(entry->rules, numbering, entry->better).text);
    }
    text_append(text, ": ");
    write_tally(text, entry->tally);
    text_format(text, " (first in game %d)\n", entry->game);
}

void write_player_summary(Text *text, const PlayerSummary *summary, const char *player,
                          Numbering numbering) {
    static const char *const HEADINGS[TOPIC_COUNT] = {"Openings", "Recurring kinds of mistake",
                                                      "Repeated mistakes", "Leaves the book"};
    text_append_char(text, '\n');
    append_clean(text, player, strlen(player));
    text_append(text, ": ");
    write_tally(text, summary->tally);
    if (player_summary_get_accuracy(summary) != NO_ACCURACY) {
        text_format(text, ", accuracy %d%%", player_summary_get_accuracy(summary));
    }
    text_append_char(text, '\n');
    for (int index = 0; index < summary->entry_count; index++) {
        const SummaryEntry *entry = &summary->entries[index];
        if (index == 0 || entry[-1].topic != entry->topic) {
            text_format(text, "\n%s:\n", HEADINGS[entry->topic]);
        }
        write_summary_entry(text, entry, numbering);
    }
}
