// Our Swiss beside bbpPairings' Dutch system. Each pairs the same random events from start to end;
// a game's result depends only on the event, the round and the two players. One game in 20 is
// forfeited, a player asks for a bye in one round of 40 (half of them for half a point), and after
// each of the first two rounds a latecomer enters in one event of three.
// Usage: swiss-bench BBPPAIRINGS [EVENTS [PLAYERS]]
#include "base/random.h"
#include "domain/tournament/events.h"
#include "domain/tournament/pairing.h"
#include "platform/os/clock.h"

#include <fcntl.h>
#include <math.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    int rounds, rejected, repeats, boards, uneven, widest, players, off_by_two, off_by_more, runs;
    int byes, byes_after_forfeit_win, byes_after_missed_round;
    int64_t gaps, slowest_ms;
} Tally;

static void require(bool met, const char *what) {
    if (!met) {
        (void)fprintf(stderr, "swiss-bench: %s\n", what);
        exit(1);
    }
}

static void apply_event(Tournament *t, json_t *event) {
    char *text = json_dumps(event, 0);
    require(text && tournament_apply(t, text), "an event was refused");
    json_decref(event);
    free(text);
}

static int get_round_points(const Tournament *t, const Round *round, int player) {
    const Pairing *pairing = find_pairing(t, round, player);
    if (pairing)
        return get_pairing_points(t, pairing, pairing->players[1] == player);
    for (const Skip *skip = t->skips; skip < t->skips + t->skip_count; skip++)
        if (skip->entrant == player && skip->round == round - t->rounds)
            return skip->points;
    return 0;
}

static int get_total_points(const Tournament *t, int player) {
    int points = 0;
    for (const Round *round = t->rounds; round < t->rounds + t->round_count; round++)
        points += get_round_points(t, round, player);
    return points;
}

static bool was_played(const Pairing *pairing) {
    return pairing && !is_bye(pairing) && !pairing_is_forfeited(pairing);
}

static void write_round_entry(FILE *file, const Pairing *pairing, int player, int points) {
    if (!pairing || is_bye(pairing)) {
        (void)fprintf(file, "  0000 - %c", pairing ? 'U' : points ? 'H' : 'Z');
        return;
    }
    int which = pairing->players[1] == player;
    (void)fprintf(file, "  %04d %c %c", pairing->players[!which] + 1, "wb"[which],
                  (was_played(pairing) ? "0=1" : "-=+")[points * 2 / POINT]);
}

// FIDE's tournament report file. Chess's White, who moves first, is our Black.
static void write_report(const Tournament *t, const char *path) {
    FILE *file = fopen(path, "w");
    require(file, "cannot write the report");
    (void)fprintf(file, "XXR %d\nXXC white1\n", t->settings.rounds);
    for (int i = 0; i < t->entrant_count; i++) {
        (void)fprintf(file, "001 %4d%72s%4.1f %4d", i + 1, "",
                      (double)get_total_points(t, i) / POINT, i + 1);
        for (const Round *round = t->rounds; round < t->rounds + t->round_count; round++)
            write_round_entry(file, find_pairing(t, round, i), i, get_round_points(t, round, i));
        if (t->entrants[i].skipping)
            write_round_entry(file, NULL, i, t->entrants[i].skip_points);
        (void)fputc('\n', file);
    }
    (void)fclose(file);
}

static bool draw_with_peer(char *peer, const Tournament *t, Draw *draw) {
    char path[] = "/tmp/swiss-bench-XXXXXX";
    close(mkstemp(path));
    write_report(t, path);
    FILE *output = tmpfile();
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child = 0;
    int status = 0;
    bool ran = !posix_spawn(&child, peer, &actions, NULL,
                            (char *[]){peer, "--dutch", path, "-p", NULL}, environ) &&
               waitpid(child, &status, 0) > 0;
    posix_spawn_file_actions_destroy(&actions);
    unlink(path);
    require(ran && WIFEXITED(status) && WEXITSTATUS(status) <= 1, "the peer failed");
    (void)fseek(output, 0, SEEK_SET);
    // After a line with the count, each board's two numbers.
    char line[32];
    for (draw->count = -1; fgets(line, sizeof line, output); draw->count++) {
        char *rest = line;
        for (int which = 0; which < 2 && draw->count >= 0; which++)
            draw->boards[draw->count][which] = (int)strtol(rest, &rest, 10) - 1;
    }
    (void)fclose(output);
    return !status;
}

// Meeting again after a forfeit is no repeat.
static void tally_board(const Tournament *t, const int *players, Tally *tally) {
    bool has_forfeit_win = false;
    bool has_missed_round = false;
    for (const Round *round = t->rounds; round < t->rounds + t->round_count; round++) {
        const Pairing *old = find_pairing(t, round, players[0]);
        bool is_forfeit = old && pairing_is_forfeited(old);
        has_missed_round |= !old;
        has_forfeit_win |= is_forfeit && get_pairing_winner(t, old) == players[0];
        tally->repeats +=
            old && !is_forfeit && old->players[old->players[0] == players[0]] == players[1];
    }
    if (players[1] == NOBODY) {
        tally->byes++;
        tally->byes_after_forfeit_win += has_forfeit_win;
        tally->byes_after_missed_round += has_missed_round;
        return;
    }
    int gap = abs(get_total_points(t, players[0]) - get_total_points(t, players[1]));
    tally->boards++;
    tally->gaps += gap;
    tally->uneven += gap > 0;
    tally->widest = gap > tally->widest ? gap : tally->widest;
}

static void tally_colors(const Tournament *t, int player, Tally *tally) {
    int balance = 0;
    int run = 0;
    bool long_run = false;
    for (const Round *round = t->rounds; round < t->rounds + t->round_count; round++) {
        const Pairing *pairing = find_pairing(t, round, player);
        int color = !was_played(pairing) ? 0 : pairing->players[0] == player ? 1 : -1;
        balance += color;
        run = run * color < 0 ? color : run + color;
        long_run |= abs(run) > 2;
    }
    tally->players++;
    tally->off_by_two += abs(balance) == 2;
    tally->off_by_more += abs(balance) > 2;
    tally->runs += long_run;
}

// A fifth of the games are drawn. The first seed beats the last in 19 of 20 others.
static void play_round(Tournament *t, const Draw *draw, uint64_t seed) {
    json_t *boards = json_array();
    for (int i = 0; i < draw->count; i++)
        json_array_append_new(boards, json_pack("[ii]", draw->boards[i][0], draw->boards[i][1]));
    apply_event(t, json_pack("{ss so}", "type", "pair", "boards", boards));
    for (int i = 0; i < draw->count; i++) {
        const int *players = draw->boards[i];
        if (players[1] == NOBODY)
            continue;
        int high = players[players[1] < players[0]];
        int low = players[players[1] > players[0]];
        Random random = {seed << 32 | t->round_count << 20 | high << 10 | low};
        if (!random_below(&random, 20)) {
            apply_event(t, json_pack("{ss si si s[o]}", "type", "forfeit", "round", t->round_count,
                                     "board", i + 1, "absent",
                                     entrant_to_json(random_below(&random, 2) ? high : low)));
            continue;
        }
        bool upset =
            random_below(&random, 1000) < 1000 / (1 + exp(3.0 * (low - high) / t->entrant_count));
        json_t *result =
            random_below(&random, 5) ? entrant_to_json(upset ? low : high) : json_string("draw");
        apply_event(t, json_pack("{ss si si s[o]}", "type", "result", "round", t->round_count,
                                 "board", i + 1, "results", result));
    }
}

static void add_absences_and_latecomers(Tournament *t, uint64_t seed) {
    Random random = {~(seed << 8 | t->round_count)};
    if (t->round_count && t->round_count <= 2 && !random_below(&random, 3))
        apply_event(t, json_pack("{ss ss}", "type", "add", "name", "latecomer"));
    for (int i = 0; i < t->entrant_count; i++)
        if (!random_below(&random, 40))
            apply_event(t, json_pack("{ss so sf}", "type", "skip", "player", entrant_to_json(i),
                                     "points", 0.5 * (double)random_below(&random, 2)));
}

// The peer is NULL for our own pairing. An event has its usual rounds, or up to two more.
static void run_event(char *peer, uint64_t seed, int players, Tally *tally) {
    Random random = {seed};
    Tournament t = {0};
    apply_event(&t, json_pack("{ss si ss ss s{}}", "type", "create", "version", TOURNAMENT_VERSION,
                              "organiser", "", "secret", "", "settings"));
    for (int left = players ? players : 8 + (int)random_below(&random, 57); left--;)
        apply_event(&t, json_pack("{ss ss}", "type", "add", "name", "player"));
    t.settings.rounds = count_planned_rounds(&t) + (int)random_below(&random, 3);
    while (t.round_count < t.settings.rounds) {
        add_absences_and_latecomers(&t, seed);
        Draw draw;
        DomainError error;
        int64_t started = clock_steady_ms();
        bool drawn =
            peer ? draw_with_peer(peer, &t, &draw) : draw_round(&t, &draw, &error) && !draw.repeats;
        int64_t ms = clock_steady_ms() - started;
        tally->slowest_ms = ms > tally->slowest_ms ? ms : tally->slowest_ms;
        tally->rejected += !drawn;
        if (!drawn)
            break;
        tally->rounds++;
        for (int i = 0; i < draw.count; i++)
            tally_board(&t, draw.boards[i], tally);
        play_round(&t, &draw, seed);
    }
    for (int i = 0; i < t.entrant_count; i++)
        tally_colors(&t, i, tally);
    tournament_free(&t);
}

int main(int count, char **words) {
    require(count > 1, "usage: swiss-bench BBPPAIRINGS [EVENTS [PLAYERS]]");
    long events = count > 2 ? strtol(words[2], NULL, 10) : 1000;
    int players = count > 3 ? (int)strtol(words[3], NULL, 10) : 0;
    for (int theirs = 0; theirs < 2; theirs++) {
        Tally tally = {0};
        for (long seed = 1; seed <= events; seed++)
            run_event(theirs ? words[1] : NULL, seed, players, &tally);
        printf("%s\n  rounds %d, refused %d, slowest %lld ms\n  repeated meetings or byes %d\n"
               "  boards %d, with unequal scores %.2f%%, mean gap %.4f, widest %.1f\n"
               "  players %d, colors off by 2: %d, by more: %d, one color thrice running: %d\n",
               theirs ? "bbpPairings" : "Makhos", tally.rounds, tally.rejected,
               (long long)tally.slowest_ms, tally.repeats, tally.boards,
               100.0 * tally.uneven / tally.boards, (double)tally.gaps / POINT / tally.boards,
               (double)tally.widest / POINT, tally.players, tally.off_by_two, tally.off_by_more,
               tally.runs);
        printf("  byes %d, to a forfeit's winner %d, to someone who missed a round %d\n",
               tally.byes, tally.byes_after_forfeit_win, tally.byes_after_missed_round);
    }
}
