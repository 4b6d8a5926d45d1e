#include "teaching/review/player_summary.h"

#include "game/notation/notation.h"
#include "teaching/opening/opening.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static Tally tally_game(const ReviewedGame *reviewed) {
    return (Tally){1, reviewed->result == win_for(reviewed->side), reviewed->result == RESULT_DRAW,
                   reviewed->result == win_for(opponent(reviewed->side))};
}

static void add_tally(Tally *sum, Tally tally) {
    sum->games += tally.games;
    sum->wins += tally.wins;
    sum->draws += tally.draws;
    sum->losses += tally.losses;
}

static void add_entry(PlayerSummary *summary, const ReviewedGame *reviewed, SummaryTopic topic,
                      int ply, const char *name, Move better) {
    if (summary->entry_count == summary->entry_capacity) {
        int capacity = summary->entry_capacity ? 2 * summary->entry_capacity : 64;
        SummaryEntry *entries = realloc(summary->entries, (size_t)capacity * sizeof *entries);
        if (!entries) {
            summary->out_of_memory = true;
            return;
        }
        summary->entries = entries;
        summary->entry_capacity = capacity;
    }
    const Position *position = &reviewed->game->positions[ply];
    SummaryEntry *entry = &summary->entries[summary->entry_count++];
    *entry = (SummaryEntry){.topic = topic,
                            .rules = (Rules)position->rules,
                            .side = reviewed->side,
                            .position_key = better == NO_MOVE ? 0 : position_key(position),
                            .better = better,
                            .tally = tally_game(reviewed),
                            .game = reviewed->number,
                            .ply = ply,
                            .move_number = get_move_number(reviewed->game, ply)};
    (void)snprintf(entry->name, sizeof entry->name, "%s", name);
}

static MoveText write_move_at(const Game *game, int ply) {
    return move_write((Rules)game->positions[0].rules, game->moves[ply]);
}

// An opening with no name goes by its first two moves.
static void add_opening(PlayerSummary *summary, const ReviewedGame *reviewed) {
    const Game *game = reviewed->game;
    Position usual = position_start((Rules)game->positions[0].rules);
    if (game->plies < 2 || !position_equal(&game->positions[0], &usual)) {
        return;
    }
    char moves[2 * sizeof(MoveText)];
    (void)snprintf(moves, sizeof moves, "%s %s", write_move_at(game, 0).text,
                   write_move_at(game, 1).text);
    const char *name = opening_of(game_history(game)).name;
    add_entry(summary, reviewed, TOPIC_OPENING, 2, name ? name : moves, NO_MOVE);
}

// Adds nothing if the opponent leaves the book first, or the book ends.
static void add_book_exit(PlayerSummary *summary, const ReviewedGame *reviewed) {
    const Game *game = reviewed->game;
    for (int ply = 0; ply < game->plies; ply++) {
        BookMove moves[MAX_BOOK_MOVES];
        int count = book_moves(reviewed->book, &game->positions[ply], moves);
        if (count == 0) {
            return;
        }
        bool is_sound = false;
        for (int index = 0; index < count; index++) {
            is_sound |= moves[index].sound && move_same_effect(moves[index].move, game->moves[ply]);
        }
        if (!is_sound && game->positions[ply].turn == reviewed->side) {
            add_entry(summary, reviewed, TOPIC_BOOK_EXIT, ply, write_move_at(game, ply).text,
                      moves[0].move);
            return;
        }
    }
}

void player_summary_add(PlayerSummary *summary, const ReviewedGame *reviewed) {
    const Game *game = reviewed->game;
    add_tally(&summary->tally, tally_game(reviewed));
    if (reviewed->accuracy != NO_ACCURACY) {
        summary->accuracy_sum += reviewed->accuracy;
        summary->accuracy_count++;
    }
    add_opening(summary, reviewed);
    add_book_exit(summary, reviewed);
    for (int ply = 0; ply < game->plies; ply++) {
        const MoveReview *review = &reviewed->reviews[ply];
        if (game->positions[ply].turn != reviewed->side || review->grade < GRADE_MISTAKE) {
            continue;
        }
        add_entry(summary, reviewed, TOPIC_REPEATED_MISTAKE, ply, write_move_at(game, ply).text,
                  review->best);
        if (review->why.code > WHY_LINE) {
            add_entry(summary, reviewed, TOPIC_MISTAKE_KIND, ply, why_name(review->why.code),
                      NO_MOVE);
        }
    }
}

#define COMPARE(first, second) (((first) > (second)) - ((first) < (second)))

static int compare_subjects(const SummaryEntry *first, const SummaryEntry *second) {
    int order = COMPARE(first->topic, second->topic);
    if (first->topic != TOPIC_MISTAKE_KIND) {
        order = order ? order : COMPARE(first->rules, second->rules);
        order = order ? order : COMPARE(first->side, second->side);
    }
    order = order ? order : COMPARE(first->position_key, second->position_key);
    return order ? order : strcmp(first->name, second->name);
}

static int compare_locations(const SummaryEntry *first, const SummaryEntry *second) {
    return first->game != second->game ? COMPARE(first->game, second->game)
                                       : COMPARE(first->ply, second->ply);
}

static int compare_by_subject(const void *first, const void *second) {
    int order = compare_subjects(first, second);
    return order ? order : compare_locations(first, second);
}

static int compare_by_frequency(const void *first_entry, const void *second_entry) {
    const SummaryEntry *first = first_entry;
    const SummaryEntry *second = second_entry;
    int order = COMPARE(first->topic, second->topic);
    order = order ? order : COMPARE(second->tally.games, first->tally.games);
    return order ? order : compare_locations(first, second);
}

static void merge_equal_subjects(PlayerSummary *summary) {
    SummaryEntry *entries = summary->entries;
    qsort(entries, (size_t)summary->entry_count, sizeof *entries, compare_by_subject);
    int count = 0;
    int previous_game = 0;
    for (int index = 0; index < summary->entry_count; index++) {
        SummaryEntry entry = entries[index];
        if (count == 0 || compare_subjects(&entries[count - 1], &entry) != 0) {
            entries[count++] = entry;
        } else if (entry.game != previous_game) {
            add_tally(&entries[count - 1].tally, entry.tally);
        }
        previous_game = entry.game;
    }
    summary->entry_count = count;
}

void player_summary_finish(PlayerSummary *summary, int max_per_topic) {
    if (summary->entry_count == 0) {
        return;
    }
    merge_equal_subjects(summary);
    SummaryEntry *entries = summary->entries;
    qsort(entries, (size_t)summary->entry_count, sizeof *entries, compare_by_frequency);
    int count = 0;
    int counts_by_topic[TOPIC_COUNT] = {0};
    for (int index = 0; index < summary->entry_count; index++) {
        SummaryEntry entry = entries[index];
        bool must_recur =
            entry.topic == TOPIC_MISTAKE_KIND || entry.topic == TOPIC_REPEATED_MISTAKE;
        if ((!must_recur || entry.tally.games > 1) &&
            counts_by_topic[entry.topic]++ < max_per_topic) {
            entries[count++] = entry;
        }
    }
    summary->entry_count = count;
}

int player_summary_get_accuracy(const PlayerSummary *summary) {
    int count = summary->accuracy_count;
    return count ? (summary->accuracy_sum + count / 2) / count : NO_ACCURACY;
}

void player_summary_free(PlayerSummary *summary) {
    free(summary->entries);
    *summary = (PlayerSummary){0};
}
