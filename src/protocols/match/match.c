#include "protocols/match/match.h"

#include "game/pdn/write.h"
#include "platform/os/clock.h"
#include "platform/os/native_host.h"

#include <errno.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#define OPENING_HASH_BYTES ((size_t)1 << 20)

// What the threads share. The lock guards all of it but the match.
typedef struct {
    const Match *match;
    pthread_mutex_t lock;
    bool *taken;
    int next_pair;
    int resumed;
    Tally *tally;
    FILE *results;
    FILE *pdn;
    Progress progress;
    char label[80];
    Text *error;
} MatchState;

static bool is_decided(const MatchState *shared) {
    const Match *match = shared->match;
    return match->sequential && sprt_verdict(&shared->tally->pairs, match->sprt) != SPRT_OPEN;
}

static bool take_pair(MatchState *shared, int *pair) {
    const Match *match = shared->match;
    pthread_mutex_lock(&shared->lock);
    while (shared->next_pair < match->pairs && shared->taken[shared->next_pair]) {
        shared->next_pair++;
    }
    *pair = shared->next_pair++;
    bool taken =
        *pair < match->pairs && !*match->stop && !shared->error->length && !is_decided(shared);
    pthread_mutex_unlock(&shared->lock);
    return taken;
}

static void record_failure(MatchState *shared, const char *message) {
    pthread_mutex_lock(&shared->lock);
    if (!shared->error->length) {
        text_append(shared->error, message);
    }
    pthread_mutex_unlock(&shared->lock);
}

static void show_progress(MatchState *shared) {
    const Tally *tally = shared->tally;
    snprintf(shared->label, sizeof shared->label, "+%d =%d -%d %.1f%%", tally->games[2],
             tally->games[1], tally->games[0], 100 * estimate_score(&tally->pairs).score);
    progress_update(&shared->progress, (uint64_t)(pair_total(&tally->pairs) - shared->resumed));
}

static bool save_pair(MatchState *shared, const PairResult *pair, const Text *pdn) {
    const Match *match = shared->match;
    const char *failed = NULL;
    if (shared->pdn && (fputs(text_string(pdn), shared->pdn) < 0 || fflush(shared->pdn) != 0)) {
        failed = match->pdn_path;
    } else if (shared->results && !results_append(shared->results, pair)) {
        failed = match->results_path;
    }
    if (failed) {
        text_format(shared->error, "cannot write %s: %s", failed, strerror(errno));
    }
    return !failed;
}

// Pairs that finish after the sequential test has ended are discarded.
static void finish_pair(MatchState *shared, const PairResult *pair, const Text *pdn) {
    pthread_mutex_lock(&shared->lock);
    if (!shared->error->length && !is_decided(shared) && save_pair(shared, pair, pdn)) {
        tally_add(shared->tally, pair);
        show_progress(shared);
    }
    pthread_mutex_unlock(&shared->lock);
}

static void record_game(const PlayedGame *played, int number, Player *const seats[2], Text *pdn) {
    char round[16];
    snprintf(round, sizeof round, "%d", number);
    const PdnTag tags[] = {{"Event", "makhos-lab match"},
                           {"Round", round},
                           {"Black", seats[BLACK]->settings->name},
                           {"White", seats[RED]->settings->name},
                           {"Termination", played->ending}};
    pdn_write_game(pdn, &played->game, tags, sizeof tags / sizeof *tags, played->result);
}

static bool play_game(MatchState *shared, Player *players, const Position *opening, Side first_side,
                      PairResult *pair, Text *pdn) {
    const Match *match = shared->match;
    Player *seats[2] = {&players[first_side], &players[opponent(first_side)]};
    int number = 2 * pair->number + (int)first_side + 1;
    PlayedGame played = {0};
    if (!game_init(&played.game, opening)) {
        record_failure(shared, "out of memory");
        return false;
    }
    Text note = {0};
    uint64_t seed = mix64(mix64(~match->openings.seed) + (uint64_t)number);
    bool finished = referee_play(seats, match->adjudication, seed, &played, &note);
    if (finished) {
        pair->half_points[first_side] =
            played.result == RESULT_DRAW ? 1 : 2 * (played.result == win_for(first_side));
        effort_add(&pair->usages[0], &played.usages[first_side]);
        effort_add(&pair->usages[1], &played.usages[opponent(first_side)]);
        if (shared->pdn) {
            record_game(&played, number, seats, pdn);
        }
        if (note.length) {
            fprintf(stderr, "game %d: %s\n", number, text_string(&note));
        }
    } else {
        record_failure(shared, text_string(&note));
    }
    text_free(&note);
    game_free(&played.game);
    return finished;
}

static void play_pairs(void *argument, int thread) {
    (void)thread;
    MatchState *shared = argument;
    const Match *match = shared->match;
    Engine *engine = engine_create(OPENING_HASH_BYTES);
    if (!engine) {
        record_failure(shared, "out of memory");
        return;
    }
    Player players[2] = {{&match->players[0], match->openings.rules, match->timeout_ms},
                         {&match->players[1], match->openings.rules, match->timeout_ms}};
    for (int number = 0; take_pair(shared, &number);) {
        PairResult pair = {.number = number};
        Position opening = opening_for_pair(&match->openings, number, engine);
        Text pdn = {0};
        if (play_game(shared, players, &opening, BLACK, &pair, &pdn) &&
            play_game(shared, players, &opening, RED, &pair, &pdn)) {
            finish_pair(shared, &pair, &pdn);
        }
        text_free(&pdn);
    }
    player_free(&players[0]);
    player_free(&players[1]);
    engine_destroy(engine);
}

// Writes the settings that a resumed match must have. Only the game count may differ.
static void describe_settings(const Match *match, Text *text) {
    const Openings *openings = &match->openings;
    uint64_t digest = (uint64_t)(openings->count ? 0 : openings->plies);
    for (int i = 0; i < openings->count; i++) {
        digest = mix64(digest + position_key(&openings->listed[i]));
    }
    player_settings_describe(&match->players[0], text);
    text_append(text, " against ");
    player_settings_describe(&match->players[1], text);
    text_format(text, " rules=%s seed=%" PRIu64 " openings=%" PRIx64 " tables=%d scores=%d",
                rule_set(openings->rules)->name, openings->seed, digest,
                match->adjudication.draw_pieces, match->adjudication.by_scores);
}

static bool open_files(MatchState *shared) {
    const Match *match = shared->match;
    if (match->results_path) {
        Text settings = {0};
        Text error = {0};
        describe_settings(match, &settings);
        shared->results = results_open(match->results_path, text_string(&settings), match->pairs,
                                       shared->taken, shared->tally, &error);
        if (!shared->results) {
            text_format(shared->error, "cannot use %s: %s", match->results_path,
                        text_string(&error));
        }
        text_free(&settings);
        text_free(&error);
    }
    if (match->pdn_path && !shared->error->length) {
        shared->pdn = fopen(match->pdn_path, "ae");
        if (!shared->pdn) {
            text_format(shared->error, "cannot write %s: %s", match->pdn_path, strerror(errno));
        }
    }
    return !shared->error->length;
}

bool match_run(const Match *match, Tally *tally, Text *error) {
    MatchState shared = {
        .match = match, .lock = PTHREAD_MUTEX_INITIALIZER, .tally = tally, .error = error};
    shared.taken = calloc((size_t)match->pairs, sizeof *shared.taken);
    if (!shared.taken) {
        text_append(error, "out of memory");
    } else if (open_files(&shared)) {
        shared.resumed = pair_total(&tally->pairs);
        shared.progress = progress_start(shared.label, (uint64_t)(match->pairs - shared.resumed));
        native_host(NULL).run_parallel(NULL, match->concurrency, play_pairs, &shared);
        progress_finish(&shared.progress);
    }
    if (shared.results) {
        fclose(shared.results);
    }
    if (shared.pdn) {
        fclose(shared.pdn);
    }
    free(shared.taken);
    return !error->length;
}
