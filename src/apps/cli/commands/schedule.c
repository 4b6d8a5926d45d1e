#include "server/api/tournaments/schedule.h"
#include "apps/cli/database_flag.h"
#include "server/entities/maintenance.h"

#include <stdlib.h>
#include <time.h>

#define TIME_FORM "%Y-%m-%d %H:%M"

enum { NO_SHOW_SECONDS = 60, PAUSE_SECONDS = 20 };

// Unix milliseconds; 0 unless it is a time that this machine's zone has.
static int64_t read_time(const char *text) {
    struct tm parts = {.tm_isdst = -1};
    int *const fields[] = {&parts.tm_year, &parts.tm_mon, &parts.tm_mday, &parts.tm_hour,
                           &parts.tm_min};
    static const int LIMITS[] = {9999, 12, 31, 23, 59};
    static const char SEPARATORS[] = "-- :";
    for (size_t i = 0; i < sizeof SEPARATORS; i++) {
        char *end = NULL;
        long number = strtol(text, &end, 10);
        if (end == text || *end != SEPARATORS[i] || number < (i < 3) || number > LIMITS[i])
            return 0;
        *fields[i] = (int)number;
        text = end + 1;
    }
    parts.tm_year -= 1900;
    parts.tm_mon -= 1;
    int day = parts.tm_mday;
    time_t seconds = mktime(&parts);
    return parts.tm_mday == day ? seconds * 1000LL : 0;
}

static json_t *create_event_body(const Arguments *arguments, int64_t starts_at) {
    return json_pack("{ss ss sI s{sI sI} ss sb si si sI sI}", "title",
                     flag_text(arguments, "title") ? flag_text(arguments, "title") : "", "rules",
                     rule_set(arguments->rules)->name, "rounds", flag_number(arguments, "rounds"),
                     "clock", "seconds", flag_number(arguments, "minutes") * 60, "increment",
                     flag_number(arguments, "increment"), "venue", "online", "listed", true, "wait",
                     NO_SHOW_SECONDS, "pause", PAUSE_SECONDS, "startsAt", starts_at, "every",
                     flag_number(arguments, "every") * 3600);
}

static void list_scheduled_events(Database *database, Text *lines) {
    Rows rows = SELECT(database, "SELECT id FROM listed_tournaments WHERE status = 'waiting' AND "
                                 "starts > 0 ORDER BY starts");
    for (int i = 0; i < rows.count; i++) {
        Entity event;
        if (entity_load(database, &TOURNAMENT_KIND, row_text(rows.at[i], "id"), &event)) {
            const TournamentSettings *settings = &((Tournament *)event.state)->settings;
            char when[64];
            (void)strftime(when, sizeof when, TIME_FORM " %Z",
                           localtime(&(time_t){settings->starts_at / 1000}));
            text_format(lines, "%s  %s  %s", event.id, when, rule_set(settings->rules)->name);
            if (settings->every)
                text_format(lines, "  every %d h", settings->every / 3600);
            text_format(lines, "%s%s\n", *settings->title ? "  " : "", settings->title);
        }
        entity_free(&event);
    }
}

static int update_schedule(const Arguments *arguments, const char *location, json_t *body) {
    StoreError error;
    Database *database = database_open_current(location, ACCESS_BESIDE, feature_records(), &error);
    if (!database)
        return command_fail(arguments, "%s", error.message);
    DomainError rejection = {0};
    Text lines = {0};
    database_begin_alone(database);

    if (body)
        schedule_event(database, body, &(TournamentId){0}, &rejection);
    list_scheduled_events(database, &lines);
    int status = !database_commit(database) ? command_fail(arguments, "%s", database->error.message)
                 : rejection.key
                     ? command_fail(arguments, "%s", map_domain_error(FEATURES, &rejection).message)
                     : STATUS_OK;
    if (status == STATUS_OK)
        printf("%s", lines.length ? lines.bytes : "No event is scheduled.\n");
    text_free(&lines);
    database_close(database);
    return status;
}

static int run_schedule(const Arguments *arguments) {
    const char *at = flag_text(arguments, "at");
    int64_t starts_at = at ? read_time(at) : 0;
    if (at && !starts_at)
        return command_misused(arguments,
                               "--at takes a date and a time, such as '2027-01-09 19:00'");
    if (at && starts_at <= time(NULL) * 1000LL)
        return command_fail(arguments, "%s is past", at);
    for (const Flag *const *flag = arguments->flags; !at && *flag; flag++)
        if (!(*flag)->variable && flag_given(arguments, (*flag)->name))
            return command_misused(arguments, "--%s needs --at", (*flag)->name);
    json_t *body = at ? create_event_body(arguments, starts_at) : NULL;
    if (at && !body)
        return command_fail(arguments, "the title is not UTF-8");
    Text location = {0};
    int status = database_location(arguments, false, &location);
    if (status == STATUS_OK)
        status = update_schedule(arguments, location.bytes, body);
    text_free(&location);
    json_decref(body);
    return status;
}

const Command schedule_command = {
    .name = "schedule",
    .summary = "Schedule an open, rated tournament, and list those to come",
    .details = "Players join it from the People page, and it runs by itself, as a Swiss. Servers "
               "may be running. "
               "makhos forget, with the id of the next event, ends a series.",
    .example = "makhos schedule --at '2027-01-09 19:00' --every 168 --rules thai",
    .takes = TAKES_RULES,
    .flags = FLAGS({"at", "TIME", "when it starts, as YYYY-MM-DD HH:MM in this machine's zone"},
                   {"every", "HOURS", "repeat it so often: 24 is daily, and 168 weekly", .min = 1,
                    .max = 24 * 366},
                   {"title", "TEXT", "its name"},
                   {"rounds", "N", "the most rounds", "5", .min = 1, .max = TOURNAMENT_MAX_ROUNDS},
                   {"minutes", "N", "on each player's clock", "5", .min = 1, .max = 180},
                   {"increment", "SECONDS", "added for each move", "3", .max = CLOCK_MAX_INCREMENT},
                   DATABASE_FLAG),
    .run = run_schedule,
};
