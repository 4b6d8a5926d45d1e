#include "base/json.h"
#include "protocols/match/match.h"

#include <inttypes.h>
#include <math.h>

static const char *const VERDICT_NAMES[] = {
    [SPRT_OPEN] = "undecided", [SPRT_REJECTED] = "rejected", [SPRT_ACCEPTED] = "accepted"};

static double get_cpu_ms_per_move(const ResourceUsage *usage) {
    return usage->moves ? (double)usage->cpu_us / 1000 / (double)usage->moves : 0;
}

static double get_nodes_per_second(const ResourceUsage *usage) {
    return usage->cpu_us ? (double)usage->nodes * 1e6 / (double)usage->cpu_us : 0;
}

static void report_usage(const char *name, const ResourceUsage *usage, Text *text) {
    text_format(text, "\n%s: %.2f ms of CPU a move", name, get_cpu_ms_per_move(usage));
    if (usage->nodes) {
        text_format(text, ", %.2f million nodes a second", get_nodes_per_second(usage) / 1e6);
    }
    if (usage->forfeits) {
        text_format(text, ", games forfeited: %" PRId64, usage->forfeits);
    }
}

void match_report(const Match *match, const Tally *tally, Text *text) {
    const int *pairs = tally->pairs.counts;
    Estimate estimate = estimate_score(&tally->pairs);
    text_format(text, "%s against %s, %d games: +%d =%d -%d\n", match->players[0].name,
                match->players[1].name, 2 * pair_total(&tally->pairs), tally->games[2],
                tally->games[1], tally->games[0]);
    text_format(text, "Score %.1f%% (95%%: %.1f%% to %.1f%%), Elo %+.0f (%+.0f to %+.0f)\n",
                100 * estimate.score, 100 * estimate.low, 100 * estimate.high,
                elo_from_score(estimate.score), elo_from_score(estimate.low),
                elo_from_score(estimate.high));
    text_format(text, "Pairs with 0, 0.5, 1, 1.5 and 2 points: %d, %d, %d, %d, %d", pairs[0],
                pairs[1], pairs[2], pairs[3], pairs[4]);
    if (match->sequential) {
        text_format(text, "\nSPRT %g to %g Elo: %s (log-likelihood ratio %.2f, bounds +-%.2f)",
                    match->sprt.elo0, match->sprt.elo1,
                    VERDICT_NAMES[sprt_verdict(&tally->pairs, match->sprt)],
                    sprt_log_ratio(&tally->pairs, match->sprt), SPRT_BOUND);
    }
    for (int i = 0; i < 2; i++) {
        report_usage(match->players[i].name, &tally->usages[i], text);
    }
}

// JSON has no infinity, which is the Elo of a clean sweep.
static void write_decimal(JsonWriter *json, const char *key, double value) {
    char digits[32];
    snprintf(digits, sizeof digits, "%.6g", value);
    json_write_raw(json, key, isfinite(value) ? digits : "null");
}

static void write_interval(JsonWriter *json, const char *key, double low, double high) {
    json_open_array(json, key);
    write_decimal(json, NULL, low);
    write_decimal(json, NULL, high);
    json_close_array(json);
}

static void write_player(JsonWriter *json, const char *name, const ResourceUsage *usage) {
    json_open_object(json, NULL);
    json_write_string(json, "name", name);
    json_write_number(json, "moves", usage->moves);
    write_decimal(json, "cpuMsPerMove", get_cpu_ms_per_move(usage));
    json_write_number(json, "nodes", usage->nodes);
    json_write_number(json, "forfeits", usage->forfeits);
    json_close_object(json);
}

void match_report_json(const Match *match, const Tally *tally, Text *text) {
    Estimate estimate = estimate_score(&tally->pairs);
    JsonWriter json = {.text = text};
    json_open_object(&json, NULL);
    json_write_number(&json, "games", 2 * (int64_t)pair_total(&tally->pairs));
    json_write_number(&json, "wins", tally->games[2]);
    json_write_number(&json, "draws", tally->games[1]);
    json_write_number(&json, "losses", tally->games[0]);
    json_open_array(&json, "pairs");
    for (int i = 0; i < PAIR_SCORES; i++) {
        json_write_number(&json, NULL, tally->pairs.counts[i]);
    }
    json_close_array(&json);
    write_decimal(&json, "score", estimate.score);
    write_interval(&json, "scoreInterval", estimate.low, estimate.high);
    write_decimal(&json, "elo", elo_from_score(estimate.score));
    write_interval(&json, "eloInterval", elo_from_score(estimate.low),
                   elo_from_score(estimate.high));
    if (match->sequential) {
        json_open_object(&json, "sprt");
        json_write_string(&json, "verdict",
                          VERDICT_NAMES[sprt_verdict(&tally->pairs, match->sprt)]);
        write_decimal(&json, "logRatio", sprt_log_ratio(&tally->pairs, match->sprt));
        json_close_object(&json);
    }
    json_open_array(&json, "players");
    for (int i = 0; i < 2; i++) {
        write_player(&json, match->players[i].name, &tally->usages[i]);
    }
    json_close_array(&json);
    json_close_object(&json);
}
