// What a server does unattended: the daily backup, expiry, and measuring the site against its
// quota.
#include "platform/os/clock.h"
#include "platform/os/files.h"
#include "platform/os/log.h"
#include "server/api/players/players.h"
#include "server/api/tournaments/tournaments.h"
#include "server/db/backup.h"
#include "server/entities/expiry.h"

enum {
    SURVEY_INTERVAL_MS = 5000,
    FIRST_BACKUP_DELAY_MS = 60000, // a server that keeps crashing must not rotate good backups away
    BACKUP_CHECK_INTERVAL_MS = 10 * 60000,
    BACKUP_INTERVAL_MS = 24 * 3600000,
    EXPIRY_SLICE_MS = 10,
    MIN_FREE_DISK_BYTES = 200 << 20,
};

// A job that the event loop repeats, one run at a time.
typedef struct {
    Job job;
    Server *server;
    bool is_running;
    int64_t next_ms;
    bool has_expired_entities;
    bool is_site_full;
} PeriodicJob;

static PeriodicJob backup_job;
static PeriodicJob survey_job;

// A backup dated in the future was taken while the calendar was wrong.
static bool back_up_if_due(Database *database, Job *job) {
    (void)database;
    const char *location = ((PeriodicJob *)job)->server->options->database;
    int64_t age_ms = clock_unix_ms() - backup_get_status(location).last_daily_at;
    StoreError error;
    if (age_ms > -BACKUP_INTERVAL_MS && age_ms < BACKUP_INTERVAL_MS)
        return true;
    if (backup_create(location, "daily", &error))
        log_line("info", "wrote and verified the daily backup");
    else
        log_line("error", "the daily backup failed: %s", error.message);
    return true;
}

static void on_backup_done(Job *job, bool ok) {
    PeriodicJob *periodic = (PeriodicJob *)job;
    periodic->is_running = false;
    periodic->next_ms = ok ? clock_steady_ms() + BACKUP_CHECK_INTERVAL_MS : 1;
}

static bool is_disk_nearly_full(const char *location) {
    if (store_is_postgres(location))
        return false;
    Text directory = {0};
    backup_get_directory(location, &directory);
    int64_t free_bytes = directory_get_free_bytes(text_string(&directory));
    text_free(&directory);
    return free_bytes >= 0 && free_bytes < MIN_FREE_DISK_BYTES;
}

// Only reads, so that a quiet site leaves its disk alone.
static bool survey_database(Database *database, Job *job) {
    PeriodicJob *survey = (PeriodicJob *)job;
    const ServerOptions *options = survey->server->options;
    survey->has_expired_entities = expiry_has_due(database);
    survey->is_site_full = (options->max_database_bytes &&
                            database_get_size(database) >= options->max_database_bytes) ||
                           is_disk_nearly_full(options->database);
    return true;
}

static bool delete_expired(Database *database, Job *job) {
    int64_t limit_ms = clock_steady_ms() + EXPIRY_SLICE_MS;
    bool has_more = true;
    while (has_more && clock_steady_ms() < limit_ms)
        has_more = expiry_process_next(database);
    ((PeriodicJob *)job)->has_expired_entities = has_more;
    return true;
}

static void on_survey_done(Job *job, bool ok) {
    PeriodicJob *survey = (PeriodicJob *)job;
    survey->is_running = false;
    survey->has_expired_entities &= ok;
    if (!ok)
        return;
    if (survey->is_site_full > survey->server->is_site_full)
        log_line("warning", "the database has reached --max-database-mb, or its disk is nearly "
                            "full: nothing new can be created, and games go on");
    survey->server->is_site_full = survey->is_site_full;
}

static void start_job(Server *server, PeriodicJob *periodic, Job job) {
    periodic->job = job;
    periodic->server = server;
    periodic->is_running = true;
    job_submit(server, &periodic->job);
}

static void tick(Server *server) {
    int64_t now_ms = clock_steady_ms();
    if (!backup_job.next_ms)
        backup_job.next_ms = now_ms + FIRST_BACKUP_DELAY_MS;
    if (!backup_job.is_running && now_ms >= backup_job.next_ms &&
        !store_is_postgres(server->options->database))
        start_job(server, &backup_job, (Job){JOB_TYPE_COMPUTE, back_up_if_due, on_backup_done});
    if (survey_job.is_running)
        return;
    if (now_ms >= survey_job.next_ms) {
        survey_job.next_ms = now_ms + SURVEY_INTERVAL_MS;
        start_job(server, &survey_job, (Job){JOB_TYPE_READ, survey_database, on_survey_done});
    } else if (survey_job.has_expired_entities) {
        start_job(server, &survey_job, (Job){JOB_TYPE_WRITE, delete_expired, on_survey_done});
    }
}

static void reply_expiry(Database *database, Request *request, const Kind *kind, const char *id) {
    int64_t expires_at = entity_get_expiry(database, kind, id);
    if (expires_at)
        reply_json(request, 200,
                   json_pack("{sI si}", "expiresAt", (json_int_t)expires_at, "retentionDays",
                             kind->retention_days));
    else
        reject_missing_entity(kind, &request->error);
}

static void get_my_expiry(Database *database, Request *request) {
    reply_expiry(database, request, &PLAYER_KIND, request->caller.id.text);
}

static void get_tournament_expiry(Database *database, Request *request) {
    reply_expiry(database, request, &TOURNAMENT_KIND, request->params[0]);
}

const Feature MAINTENANCE = {
    .routes = ROUTES({"GET /api/v1/me/expiry", &PLAYER_EVEN_IF_BANNED, {READ(get_my_expiry)}},
                     {"GET /api/v1/tournaments/*/expiry",
                      &ANYONE,
                      {READ(get_tournament_expiry)},
                      .unguessable = true}),
    .tick = tick,
};
