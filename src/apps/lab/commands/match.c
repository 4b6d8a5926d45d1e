#include "protocols/match/match.h"

#include "apps/command/command.h"
#include "platform/assets/assets.h"
#include "platform/os/files.h"
#include "platform/os/native_host.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_TIME_MS = 50 };

static int read_players(const Arguments *arguments, Match *match, Text *error) {
    Limit limit = {LIMIT_TIME, DEFAULT_TIME_MS};
    int limits = 0;
    for (int kind = 0; kind < LIMIT_COUNT; kind++) {
        if (flag_given(arguments, LIMIT_NAMES[kind])) {
            limit = (Limit){(LimitKind)kind, flag_number(arguments, LIMIT_NAMES[kind])};
            limits++;
        }
    }
    if (limits > 1) {
        return command_misused(arguments, "give only one of --time, --nodes and --depth");
    }
    for (int i = 0; i < 2; i++) {
        if (!player_settings_read(arguments->operands[i], limit, flag_text(arguments, "set"),
                                  &match->players[i], error)) {
            return command_misused(arguments, "%s", text_string(error));
        }
    }
    return STATUS_OK;
}

static int read_sprt(const Arguments *arguments, Match *match) {
    const char *text = flag_text(arguments, "sprt");
    if (!text) {
        return STATUS_OK;
    }
    char *end;
    match->sequential = true;
    match->sprt.elo0 = strtod(text, &end);
    match->sprt.elo1 = end != text && *end == ',' && end[1] ? strtod(end + 1, &end) : NAN;
    if (*end || !(match->sprt.elo0 < match->sprt.elo1)) {
        return command_misused(arguments, "--sprt takes two rising Elo gains, such as 0,10");
    }
    return STATUS_OK;
}

static int read_openings(const Arguments *arguments, Match *match, Text *error) {
    const char *path = flag_text(arguments, "openings");
    if (!path) {
        return STATUS_OK;
    }
    Text contents = {0};
    int status = STATUS_OK;
    if (!file_read(path, &contents)) {
        status = command_fail(arguments, "cannot read %s: %s", path, strerror(errno));
    } else if (!openings_read(&match->openings, contents.bytes ? contents.bytes : (char[]){""},
                              error)) {
        status = command_fail(arguments, "%s: %s", path, text_string(error));
    } else if (match->openings.count < match->pairs) {
        fprintf(stderr, "%s has only %d openings, so some may be played again\n", path,
                match->openings.count);
    }
    text_free(&contents);
    return status;
}

static int play(const Arguments *arguments, const Match *match, Text *error) {
    Tally tally = {0};
    if (!match_run(match, &tally, error)) {
        return command_fail(arguments, "%s", text_string(error));
    }
    Text report = {0};
    (flag_on(arguments, "json") ? match_report_json : match_report)(match, &tally, &report);
    int status = command_print(arguments, &report);
    return *match->stop ? command_fail(arguments, "interrupted") : status;
}

static int run(const Arguments *arguments) {
    const char *adjudicate = flag_text(arguments, "adjudicate");
    Match match = {
        .openings = {.rules = arguments->rules,
                     .seed = (uint64_t)flag_number(arguments, "seed"),
                     .plies = (int)flag_number(arguments, "opening-plies")},
        .adjudication.by_scores = strcmp(adjudicate, "scores") == 0,
        .pairs = (int)(flag_number(arguments, "games") + 1) / 2,
        .concurrency = (int)flag_number(arguments, "concurrency"),
        .timeout_ms = 1000 * flag_number(arguments, "patience"),
        .results_path = flag_text(arguments, "results"),
        .pdn_path = flag_text(arguments, "pdn"),
    };
    if (strcmp(adjudicate, "off") != 0) {
        match.adjudication.tables = installed_engine_data(arguments->rules)->tables;
        match.adjudication.draw_pieces = (int)flag_number(arguments, "draw-pieces");
    }
    Text error = {0};
    int status = read_players(arguments, &match, &error);
    status = status ? status : read_sprt(arguments, &match);
    status = status ? status : read_openings(arguments, &match, &error);
    if (status == STATUS_OK) {
        match.stop = stop_on_interrupt();
        status = play(arguments, &match, &error);
    }
    text_free(&error);
    openings_free(&match.openings);
    player_settings_free(&match.players[0]);
    player_settings_free(&match.players[1]);
    return status;
}

const Command match_command = {
    .name = "match",
    .summary = "Play two engines or levels against each other",
    .details = "A player is hub:COMMAND, level:N, random or material, followed by any settings "
               "after commas: name=TEXT, and for a Hub engine time=MS, nodes=N, depth=D or one of "
               "its parameters. Each opening is played from both sides. Results are the first "
               "player's.",
    .example = "makhos-lab match 'hub:makhos hub,time=20,book=false' level:10 --games 200",
    .operands = "FIRST SECOND",
    .takes = TAKES_RULES,
    .flags = FLAGS(
        {"games", "N", "games to play, rounded up to pairs", "100", 1, 10000000},
        {"time", "MS", "time a move for Hub engines, 50 if no limit is given", NULL, 1, 86400000},
        {"nodes", "N", "nodes a move for Hub engines", NULL, 1, 1000000000000},
        {"depth", "D", "depth a move for Hub engines", NULL, 1, MAX_PLY},
        {"set", "NAME=VALUE,...", "settings for every Hub engine"},
        {"openings", "FILE", "FENs, one a line or in a table; otherwise they are generated"},
        {"opening-plies", "N", "random moves in a generated opening", "8", 0, 30},
        {"seed", "S", "seed of the openings and the built-in players", "1", 0, INT64_MAX},
        {"adjudicate", "off|tables|scores",
         "end games early by the 4-piece tables, or also when both engines' scores agree", "off"},
        {"draw-pieces", "N",
         "when adjudicating, also take draws from installed tables up to N pieces", "4", 4, 7},
        {"sprt", "ELO0,ELO1", "stop once a gain of ELO1 rather than ELO0 is accepted or rejected"},
        {"concurrency", "N", "games at once", "1", 1, 256},
        {"patience", "SECONDS", "how late a move may be before the engine forfeits", "60", 1,
         86400},
        {"results", "FILE", "keep the results here, and resume from them"},
        {"pdn", "FILE", "append the games to this file"}, JSON_FLAG),
    .run = run,
};
