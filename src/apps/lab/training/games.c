#include "apps/lab/training/games.h"

#include "game/rules/movegen.h"

#include <stdlib.h>

enum {
    OPENING_PLIES = 9,
    MAX_OPENING_SCORE = 60, // most openings with a larger lead are thrown away
    PLAYED_OUT_ONE_IN = 16,
    MAX_RANDOM_STEPS = 6,
    BRANCH_STEPS = 4,
    SAMPLED_QUIET = 10,         // later scores are faded by the no-progress rule
    PLIES_PER_RANDOM_MOVE = 40, // a random move now and then shows what the search must also judge
};

// How much of the next ply's return a position inherits, as in TD(lambda).
static const double LAMBDA = 0.94;

typedef struct {
    double searched;       // for Black
    bool exploratory_move; // the move played was random, so what followed says nothing
} Ply;

static Move random_move(const Position *position, Random *random) {
    MoveList list;
    legal_moves(position, &list);
    return list.count ? list.moves[random_below(random, (uint32_t)list.count)] : NO_MOVE;
}

static void remove_man(Position *position, Side side, Random *random) {
    Bitboard men = position->pieces[side];
    for (uint32_t skip = random_below(random, (uint32_t)count_squares(men)); skip > 0; skip--) {
        pop_square(&men);
    }
    position->pieces[side] ^= square_bit(first_square(men));
}

Position random_opening(Rules rules, Random *random) {
    for (;;) {
        Position position = position_start(rules);
        for (int pairs = 0; pairs < 3 && random_below(random, 5) < 2; pairs++) {
            remove_man(&position, BLACK, random);
            remove_man(&position, RED, random);
        }
        int plies = 3 + (int)random_below(random, OPENING_PLIES - 2);
        for (; plies > 0 && has_legal_move(&position); plies--) {
            position = position_after(&position, random_move(&position, random));
        }
        if (has_legal_move(&position)) {
            return position;
        }
    }
}

static Line search_position(Engine *engine, const EngineData *engine_data, History history,
                            uint64_t nodes) {
    SearchRequest request = {
        .history = history, .engine_data = *engine_data, .soft_nodes = nodes, .nodes = 4 * nodes};
    SearchResult result;
    engine_search(engine, &request, &result);
    return result.lines[0];
}

static Position create_balanced_opening(Engine *engine, const EngineData *engine_data, Rules rules,
                                        Random *random) {
    enum { SHALLOW_NODES = 200, KEPT_ONE_IN = 12 };
    for (;;) {
        Position position = random_opening(rules, random);
        if (abs(search_position(engine, engine_data, history_of(&position), SHALLOW_NODES).score) <
                MAX_OPENING_SCORE ||
            random_below(random, KEPT_ONE_IN) == 0) {
            return position;
        }
    }
}

static int label(const Position *positions, const Ply *plies, int count, double lambda_return,
                 Sample *samples) {
    int kept = 0;
    for (int ply = count - 1; ply >= 0; ply--) {
        const Position *position = &positions[ply];
        if (capturing_pieces(position, position->turn)) {
            continue;
        }
        double searched = plies[ply].searched;
        lambda_return = plies[ply].exploratory_move
                            ? searched
                            : LAMBDA * lambda_return + (1 - LAMBDA) * searched;
        if (position->quiet_plies <= SAMPLED_QUIET) {
            bool black = position->turn == BLACK;
            Sample sample = encode_sample(position);
            sample.searched =
                (uint16_t)((black ? searched : 1 - searched) * PROBABILITY_SCALE + 0.5);
            sample.followed =
                (uint16_t)((black ? lambda_return : 1 - lambda_return) * PROBABILITY_SCALE + 0.5);
            samples[kept++] = sample;
        }
    }
    return kept;
}

typedef enum { GAME_BRANCH, GAME_ORDINARY, GAME_PLAYED_OUT } GameKind;

// How many plies like this one end a game, or 0 while its result is open. Open positions teach the
// most, so only a few games are played out, to show how a lead is turned into a win.
static int get_adjudication_plies(const EngineData *engine_data, const Position *position,
                                  int score, GameKind kind) {
    enum { DECIDED = 150, LEVEL = 12, DEAD_LEVEL = 6, IDLE_PLIES = 8, FEW_PIECES = 11 };
    int lead = abs(score);
    bool played_out = kind == GAME_PLAYED_OUT;
    if (lead > (played_out ? SCORE_PROVED : DECIDED) ||
        (engine_data->tables &&
         tables_probe(engine_data->tables, position).verdict != VERDICT_UNKNOWN)) {
        return played_out ? 6 : kind == GAME_BRANCH ? 1 : 2;
    }
    bool dead = (lead < LEVEL && position->quiet_plies >= IDLE_PLIES) ||
                (!played_out && lead < DEAD_LEVEL && position_piece_count(position) <= FEW_PIECES);
    return dead ? (kind == GAME_BRANCH ? 1 : 4) : 0;
}

// The best move, or now and then a random one.
static Move choose_move(const Position *position, Move best, Random *random) {
    if (move_is_capture(best) || random_below(random, PLIES_PER_RANDOM_MOVE) != 0) {
        return best;
    }
    // A random move that loses a piece at once would end most games early.
    Move exploratory_move = random_move(position, random);
    Position next = position_after(position, exploratory_move);
    return capturing_pieces(&next, next.turn) && random_below(random, 4) != 0 ? best
                                                                              : exploratory_move;
}

static int play_and_label(const SelfPlay *play, Position start, GameKind kind, Random *random,
                          Sample *samples) {
    Position positions[MAX_SELF_PLAY_PLIES + 1];
    Ply plies[MAX_SELF_PLAY_PLIES];
    positions[0] = start;
    int count = 0;
    int steps_left = kind == GAME_BRANCH ? BRANCH_STEPS : MAX_SELF_PLAY_PLIES;
    double lambda_return = 0.5;
    for (int settled = 0; count < MAX_SELF_PLAY_PLIES && steps_left > 0; count++) {
        const Position *position = &positions[count];
        History history = {positions, count + 1};
        Result result = history_outcome(history).result;
        if (result != RESULT_NONE) {
            lambda_return =
                result == RESULT_DRAW
                    ? 0.5
                    : score_to_probability(result == RESULT_BLACK ? SCORE_WIN : -SCORE_WIN);
            break;
        }
        MoveList list;
        legal_moves(position, &list);
        Move move = list.moves[0];
        if (list.count > 1 || !move_is_capture(move)) {
            Line line = search_position(play->engine, play->engine_data, history, play->nodes);
            lambda_return =
                score_to_probability(position->turn == BLACK ? line.score : -line.score);
            int needed = get_adjudication_plies(play->engine_data, position, line.score, kind);
            settled = needed ? settled + 1 : 0;
            steps_left = needed && settled >= needed ? 0 : steps_left - !move_is_capture(move);
            move = choose_move(position, line.moves[0], random);
            plies[count] = (Ply){lambda_return, move != line.moves[0]};
        }
        positions[count + 1] = position_after(position, move);
    }
    return label(positions, plies, count, lambda_return, samples);
}

int self_play_game(const SelfPlay *play, uint64_t seed, Sample *samples) {
    Random random = {mix64(seed)};
    engine_clear(play->engine);
    Position start = create_balanced_opening(play->engine, play->engine_data, play->rules, &random);
    bool played_out = random_below(&random, PLAYED_OUT_ONE_IN) == 0;
    return play_and_label(play, start, played_out ? GAME_PLAYED_OUT : GAME_ORDINARY, &random,
                          samples);
}

// The pieces that a move leaves its side ahead, once random captures have followed it.
static int count_lead_after(const Position *position, Move move, Random *random) {
    Position next = position_after(position, move);
    while (capturing_pieces(&next, next.turn)) {
        next = position_after(&next, random_move(&next, random));
    }
    return count_squares(next.pieces[position->turn]) -
           count_squares(next.pieces[opponent(position->turn)]);
}

// Makes some random steps, each the less wasteful of two, and the captures that follow.
static Position play_random_steps(Position position, Random *random) {
    int steps = 1 + (int)random_below(random, MAX_RANDOM_STEPS);
    while (has_legal_move(&position) &&
           (capturing_pieces(&position, position.turn) || steps-- > 0)) {
        Move first = random_move(&position, random);
        Move second = random_move(&position, random);
        int lead = count_lead_after(&position, first, random);
        position = position_after(
            &position, lead >= count_lead_after(&position, second, random) ? first : second);
    }
    position.quiet_plies = 0;
    return position;
}

int self_play_branch(const SelfPlay *play, const Sample *sources, size_t source_count,
                     uint64_t seed, Sample *samples) {
    enum { FEWEST_PIECES = 8, LATE_ONE_IN = 16, DECIDED_PROBABILITY = PROBABILITY_SCALE / 16 };
    Random random = {mix64(seed)};
    for (;;) {
        const Sample *source = &sources[random_below(&random, (uint32_t)source_count)];
        Position position = sample_position(source, play->rules);
        bool open = position_piece_count(&position) >= FEWEST_PIECES &&
                    source->searched > DECIDED_PROBABILITY &&
                    source->searched < PROBABILITY_SCALE - DECIDED_PROBABILITY;
        if (open || random_below(&random, LATE_ONE_IN) == 0) {
            return play_and_label(play, play_random_steps(position, &random), GAME_BRANCH, &random,
                                  samples);
        }
    }
}

// Level openings are mostly drawn and tell little, so each has a lead that may or may not win.
enum { MIN_LEAD = 10, MAX_LEAD = 45, SHALLOW_NODES = 3000 };

// A game ends once both sides have agreed on its result for some plies.
enum { WON = 130, WON_PLIES = 4, EVEN_SCORE = 4, LEVEL_PLIES = 8, MAX_PLIES = 160 };

static Line search_as(const Contestant *contestant, History history, uint64_t nodes) {
    SearchRequest request = {.history = history,
                             .engine_data = contestant->engine_data,
                             .nodes = nodes,
                             .table_pieces = 4,
                             .parameters = &contestant->parameters};
    SearchResult result;
    engine_search(contestant->engine, &request, &result);
    return result.lines[0];
}

static Position create_unbalanced_opening(const Contestant *contestant, Rules rules,
                                          uint64_t seed) {
    Contestant judge = *contestant;
    Random random = {mix64(seed)};
    judge.parameters = DEFAULT_PARAMETERS;
    for (;;) {
        Position position = random_opening(rules, &random);
        engine_clear(judge.engine);
        int lead = abs(search_as(&judge, history_of(&position), SHALLOW_NODES).score);
        if (lead >= MIN_LEAD && lead <= MAX_LEAD) {
            return position;
        }
    }
}

// 1 if Black wins, -1 if Red does.
static int play(const Contestant *black, const Contestant *red, const Position *start) {
    Position positions[MAX_PLIES + 1] = {*start};
    int leading = 0;
    int level = 0;
    engine_clear(black->engine);
    engine_clear(red->engine);
    for (int ply = 0; ply < MAX_PLIES && level < LEVEL_PLIES; ply++) {
        const Position *position = &positions[ply];
        History history = {positions, ply + 1};
        Result result = history_outcome(history).result;
        if (result != RESULT_NONE) {
            return (result == RESULT_BLACK) - (result == RESULT_RED);
        }
        MoveList list;
        distinct_moves(position, &list);
        Move move = list.moves[0];
        if (list.count > 1) {
            const Contestant *mover = position->turn == BLACK ? black : red;
            Line line = search_as(mover, history, mover->nodes);
            int score = position->turn == BLACK ? line.score : -line.score;
            int leader = (score > WON) - (score < -WON);
            leading = leader * leading > 0 ? leading + leader : leader;
            level = abs(score) <= EVEN_SCORE ? level + 1 : 0;
            if (abs(leading) >= WON_PLIES) {
                return leader;
            }
            move = line.moves[0];
        }
        positions[ply + 1] = position_after(position, move);
    }
    return 0;
}

int play_game_pair(const Contestant contestants[2], Rules rules, uint64_t seed) {
    Position start = create_unbalanced_opening(&contestants[1], rules, seed);
    return play(&contestants[0], &contestants[1], &start) -
           play(&contestants[1], &contestants[0], &start);
}
