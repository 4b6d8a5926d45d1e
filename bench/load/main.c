#include "load.h"

#include "apps/command/command.h"
#include "platform/os/clock.h"
#include "platform/os/native_host.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

enum { REPAIR_US = 20000, SETTLE_US = 120000000, MAX_IN_PROGRESS = 512 };

static void poll_network(Load *load) {
    static int64_t repaired_us;
    if (clock_steady_us() - repaired_us > REPAIR_US) {
        network_repair(load);
        repaired_us = clock_steady_us();
    }
    network_poll(load, 1);
}

// Gives the kind of step that the longest idle match has begun.
static Step begin_next(Load *load, int64_t due_us) {
    Match *match = STAILQ_FIRST(&load->idle);
    STAILQ_REMOVE_HEAD(&load->idle, next);
    match_begin_step(load, match, due_us);
    return match->step;
}

static void settle(Load *load) {
    for (int64_t deadline = clock_steady_us() + SETTLE_US; load->in_progress; poll_network(load))
        if (clock_steady_us() > deadline)
            exit_with_error("%d steps were never acknowledged and seen", load->in_progress);
}

static void seat_everyone(Load *load) {
    for (int i = 0; i < load->match_count; i++)
        match_init(load, &load->matches[i]);
    for (Step step = STEP_CREATE; step <= STEP_JOIN; step++) {
        while (!STAILQ_EMPTY(&load->idle))
            begin_next(load, clock_steady_us());
        settle(load);
    }
    int64_t deadline = clock_steady_us() + SETTLE_US;
    for (int i = 0; i < 2 * load->match_count; i++)
        for (; load->matches[i / 2].streams[i % 2].seq < 2; poll_network(load))
            if (clock_steady_us() > deadline)
                exit_with_error("the streams did not all open");
}

static double percentile_ms(const Load *load, double share) {
    int64_t total = 0;
    for (int i = 0; i < LATENCY_STEPS; i++)
        total += load->latencies[i];
    int steps = 0;
    for (int64_t count = 0; (double)count < share * (double)total; steps++)
        count += load->latencies[steps];
    return steps * LATENCY_STEP_US / 1e3;
}

// At a set rate, each move is timed from when it was due, so that a stall cannot hide itself.
static void play(Load *load, const char *phase, int64_t seconds, int64_t rate, atomic_bool *stop) {
    memset(load->latencies, 0, sizeof load->latencies);
    int64_t moves_before = load->moves;
    int64_t started = clock_steady_us();
    int64_t begun = 0;
    for (int64_t now = started; now < started + seconds * 1000000 && !*stop;
         now = clock_steady_us()) {
        while (!STAILQ_EMPTY(&load->idle)) {
            int64_t due = rate ? started + begun * 1000000 / rate : now;
            if (rate ? due > now : load->in_progress >= MAX_IN_PROGRESS)
                break;
            begun += begin_next(load, due) == STEP_MOVE;
        }
        poll_network(load);
    }
    settle(load);
    int64_t moves = load->moves - moves_before;
    printf("{\"phase\":\"%s\",\"moves\":%" PRId64 ",\"perSecond\":%.0f,\"p50\":%.1f,\"p99\":%.1f,"
           "\"max\":%.1f}\n",
           phase, moves, (double)moves * 1e6 / (double)(clock_steady_us() - started),
           percentile_ms(load, 0.5), percentile_ms(load, 0.99), percentile_ms(load, 1));
}

static int run(const Arguments *arguments) {
    static Load load;
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
    (void)setvbuf(stdout, NULL, _IOLBF, 0);
    load.ports[0] = (int)flag_number(arguments, "port");
    load.ports[1] = (int)flag_number(arguments, "second-port");
    load.servers = load.ports[1] ? 2 : 1;
    load.random.state = clock_seed();
    load.match_count = (int)flag_number(arguments, "rooms");
    load.matches = calloc((size_t)load.match_count, sizeof *load.matches);
    if (!load.matches)
        exit_with_error("out of memory");
    network_start(&load);
    seat_everyone(&load);
    atomic_bool *stop = stop_on_interrupt();
    puts("{\"phase\":\"seated\"}");
    if (flag_number(arguments, "rush"))
        play(&load, "rush", flag_number(arguments, "rush"), 0, stop);
    if (flag_number(arguments, "seconds"))
        play(&load, "paced", flag_number(arguments, "seconds"), flag_number(arguments, "rate"),
             stop);
    int wrong = audit_store(&load, flag_text(arguments, "db"));
    printf("{\"phase\":\"audit\",\"moves\":%" PRId64 ",\"retries\":%" PRId64
           ",\"wrongRooms\":%d}\n",
           load.moves, load.retries, wrong);
    return wrong ? STATUS_FAILURE : STATUS_OK;
}

static const Command PROGRAM = {
    .name = "rooms-load",
    .summary = "Play many games against makhos on this machine, then audit its store",
    .details = "It prints a line of JSON a phase, with times in milliseconds. SIGINT skips to the "
               "audit. The server needs --rate-limit off.",
    .example = "rooms-load --port 8080 --db rooms.db --rooms 1000 --seconds 10",
    .flags =
        FLAGS({"port", "N", "the server's port", .min = 1, .max = 65535, .required = true},
              {"second-port", "N", "another server, for each room's second seat", .max = 65535},
              {"db", "FILE", "the servers' database", .required = true},
              {"rooms", "N", "how many, each with two streams", "1000", 1, 100000},
              {"rush", "SECONDS", "first play as fast as the server allows", "0", 0, 600},
              {"seconds", "SECONDS", "then play at a set rate", "10", 0, 600},
              {"rate", "N", "moves a second", "2000", 1, 1000000}),
    .run = run,
};

int main(int count, char **words) {
    return command_main(&PROGRAM, count, words);
}
