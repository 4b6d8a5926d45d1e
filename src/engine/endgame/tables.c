#include "engine/endgame/tables.h"

#include "engine/endgame/distance_table.h"
#include "engine/endgame/verdict_table.h"
#include "game/rules/movegen.h"

#include <stdlib.h>

// The tables for one pair of piece counts: the side to move and the other side.
typedef struct {
    DistanceTable distances;
    VerdictTable verdicts;
} TableSlot;

struct Tables {
    Rules rules;
    int max_pieces;
    TableSlot slots[MAX_SIDE_PIECES + 1][MAX_SIDE_PIECES + 1];
};

static const Probe UNKNOWN = {VERDICT_UNKNOWN, NO_DISTANCE};
static const Probe DRAW = {VERDICT_DRAW, NO_DISTANCE};

Tables *tables_create(Rules rules) {
    Tables *tables = calloc(1, sizeof *tables);
    if (tables) {
        tables->rules = rules;
    }
    return tables;
}

static void close_slot(TableSlot *slot) {
    distance_table_close(&slot->distances);
    verdict_table_close(&slot->verdicts);
}

void tables_destroy(Tables *tables) {
    for (int mover = 1; tables && mover <= MAX_SIDE_PIECES; mover++) {
        for (int waiter = 1; waiter <= MAX_SIDE_PIECES; waiter++) {
            close_slot(&tables->slots[mover][waiter]);
        }
    }
    free(tables);
}

// Moves the tables of `opened` into their slot, unless it already has one of that kind.
static void install_slot(Tables *tables, const Grid *grid, TableSlot *opened) {
    TableSlot *slot = &tables->slots[grid->mover_pieces][grid->waiter_pieces];
    if (!slot->distances.columns) {
        slot->distances = opened->distances;
        opened->distances = (DistanceTable){0};
    }
    if (!slot->verdicts.decoder) {
        slot->verdicts = opened->verdicts;
        opened->verdicts = (VerdictTable){0};
    }
    if (grid->mover_pieces + grid->waiter_pieces > tables->max_pieces) {
        tables->max_pieces = grid->mover_pieces + grid->waiter_pieces;
    }
}

// Installs every section of `file`, or none if one is invalid.
static const char *add_sections(Tables *tables, const TableFile *file) {
    TableSlot opened[MAX_SECTIONS] = {0};
    const char *error = NULL;
    for (int i = 0; !error && i < file->count; i++) {
        const Section *section = &file->sections[i];
        error = section->kind == SECTION_DISTANCES
                    ? distance_table_open(&opened[i].distances, section)
                    : verdict_table_open(&opened[i].verdicts, section);
    }
    for (int i = 0; i < file->count; i++) {
        if (!error) {
            install_slot(tables, &file->sections[i].grid, &opened[i]);
        }
        close_slot(&opened[i]);
    }
    return error;
}

const char *tables_add(Tables *tables, const void *bytes, size_t size) {
    TableFile file;
    const char *error = table_file_read(tables->rules, (Bytes){bytes, size}, &file);
    return error ? error : add_sections(tables, &file);
}

const char *tables_add_chunked(Tables *tables, size_t size, Chunk *chunks) {
    TableFile file;
    const char *error =
        table_file_read_sections(tables->rules, (TableSource){NULL, size, chunks}, &file);
    return error ? error : add_sections(tables, &file);
}

int tables_max_pieces(const Tables *tables) {
    return tables->max_pieces;
}

// Not inlined, to keep its list of moves off the stack of every other probe.
// NOLINTNEXTLINE(misc-no-recursion): each capture takes a piece
__attribute__((noinline)) static Probe probe_captures(const Tables *tables,
                                                      const Position *position) {
    Move moves[MAX_MOVES];
    int count = generate_captures(position, moves);
    bool draws = false;
    bool unknown = false;
    for (int i = 0; i < count; i++) {
        Position after = position_after(position, moves[i]);
        Verdict reply = tables_probe(tables, &after).verdict;
        if (reply == VERDICT_LOSS) {
            return (Probe){VERDICT_WIN, 1};
        }
        draws |= reply == VERDICT_DRAW;
        unknown |= reply == VERDICT_UNKNOWN;
    }
    if (unknown || !count) {
        return UNKNOWN;
    }
    return draws ? DRAW : (Probe){VERDICT_LOSS, 1};
}

static int count_plies_left(const Position *position) {
    return position_rule_set(position)->no_progress_plies - position->quiet_plies;
}

// A win must make its progress in time. With no move, the game is over whatever the count.
static Probe apply_no_progress_rule(const Position *position, Probe probe) {
    return probe.distance > 0 && probe.distance > count_plies_left(position) ? DRAW : probe;
}

// A stored verdict is for a no-progress count of zero. A higher count can only turn it into a draw,
// and only if the longest distance in its pair of groups exceeds the plies left.
static Probe probe_verdicts(const Tables *tables, const VerdictTable *table,
                            const Position *position) {
    if (capturing_pieces(position, position->turn)) {
        return apply_no_progress_rule(position, probe_captures(tables, position));
    }
    if (!stepping_pieces(position, position->turn)) {
        return (Probe){VERDICT_LOSS, 0};
    }
    Placement mover = get_placement(position, position->turn);
    Placement waiter = get_placement(position, opponent(position->turn));
    Verdict verdict = verdict_table_find(table, mover, waiter);
    if (verdict == VERDICT_DRAW || count_plies_left(position) <= 0) {
        return DRAW;
    }
    if (position->quiet_plies &&
        verdict_table_longest(table, mover, waiter) > count_plies_left(position)) {
        return UNKNOWN;
    }
    return (Probe){verdict, NO_DISTANCE};
}

// NOLINTNEXTLINE(misc-no-recursion)
Probe tables_probe(const Tables *tables, const Position *position) {
    int movers = count_squares(position->pieces[position->turn]);
    int waiters = count_squares(position->pieces[opponent(position->turn)]);
    if (!movers || !waiters) {
        return (Probe){movers ? VERDICT_WIN : VERDICT_LOSS, 0};
    }
    if (movers + waiters > tables->max_pieces || movers > MAX_SIDE_PIECES ||
        waiters > MAX_SIDE_PIECES || position->rules != tables->rules) {
        return UNKNOWN;
    }
    const TableSlot *slot = &tables->slots[movers][waiters];
    Side row_side = movers >= waiters ? position->turn : opponent(position->turn);
    const Value *value = distance_table_find(&slot->distances, get_placement(position, row_side),
                                             get_placement(position, opponent(row_side)));
    if (!value) {
        return slot->verdicts.decoder ? probe_verdicts(tables, &slot->verdicts, position) : UNKNOWN;
    }
    return apply_no_progress_rule(position, *value == VALUE_LEFT_OUT
                                                ? probe_captures(tables, position)
                                                : value_probe(*value));
}

enum { FAR = 256, VERDICT_WEIGHT = 1 << 24, DISTANCE_WEIGHT = 1 << 14, GAIN_WEIGHT = 1 << 9 };

Probe tables_judge_move(const Tables *tables, const Position *position, Move move) {
    Position after = position_after(position, move);
    Probe reply = tables_probe(tables, &after);
    if (reply.verdict != VERDICT_WIN && reply.verdict != VERDICT_LOSS) {
        return reply;
    }
    Probe probe = {reply.verdict == VERDICT_WIN ? VERDICT_LOSS : VERDICT_WIN, 1};
    if (after.quiet_plies) {
        probe.distance = reply.distance == NO_DISTANCE ? NO_DISTANCE : reply.distance + 1;
    }
    return probe;
}

// Between moves of equal distance: the end of the game, pieces taken, a crown, and then how soon
// the next progress comes.
static int get_tie_break(const Tables *tables, const Position *position, RankedMove ranked) {
    Position after = position_after(position, ranked.move);
    int next = tables_probe(tables, &after).distance;
    int gain = 2 * count_squares(move_victims(ranked.move)) + move_crowns(position, ranked.move);
    if (next == 0) {
        return DISTANCE_WEIGHT - 1;
    }
    return gain * GAIN_WEIGHT + (ranked.probe.verdict == VERDICT_WIN ? FAR - next : FAR + next);
}

static int get_sort_key(const Tables *tables, const Position *position, RankedMove ranked) {
    static const int ORDER[] = {
        [VERDICT_LOSS] = 0, [VERDICT_DRAW] = 1, [VERDICT_UNKNOWN] = 2, [VERDICT_WIN] = 3};
    int distance = ranked.probe.distance == NO_DISTANCE ? FAR : ranked.probe.distance;
    return ORDER[ranked.probe.verdict] * VERDICT_WEIGHT +
           (ranked.probe.verdict == VERDICT_WIN ? FAR - distance : distance) * DISTANCE_WEIGHT +
           get_tie_break(tables, position, ranked);
}

bool tables_rank_moves(const Tables *tables, const Position *position, Ranking *ranking) {
    MoveList list;
    int sort_keys[MAX_MOVES];
    distinct_moves(position, &list);
    bool known = list.count > 0;
    ranking->count = list.count;
    for (int i = 0; i < list.count; i++) {
        RankedMove ranked = {list.moves[i], tables_judge_move(tables, position, list.moves[i])};
        known &= ranked.probe.verdict != VERDICT_UNKNOWN;
        int own = get_sort_key(tables, position, ranked);
        int target = i;
        for (; target > 0 && sort_keys[target - 1] < own; target--) {
            sort_keys[target] = sort_keys[target - 1];
            ranking->moves[target] = ranking->moves[target - 1];
        }
        sort_keys[target] = own;
        ranking->moves[target] = ranked;
    }
    return known;
}
