#include "server/api/endgames/builds.h"

#include "platform/assets/assets.h"
#include "platform/assets/table_build_status.h"
#include "platform/os/clock.h"
#include "platform/os/files.h"
#include "platform/os/log.h"
#include "platform/os/process.h"
#include "platform/os/subprocess.h"

#include <stdio.h>

// The delay keeps a server that runs only briefly from starting a build.
enum { MAX_PIECES = 7, START_DELAY_MS = 60000, POLL_INTERVAL_MS = 1000 };

// By piece count. The memory is the machine's total, about twice the build's peak.
static const struct {
    int64_t memory_mb;
    int64_t disk_mb;
} REQUIREMENTS[MAX_PIECES + 1] = {[5] = {450, 100}, [6] = {2800, 500}, [7] = {7000, 10000}};

static struct {
    int automatic_pieces;
    bool has_queued_automatic;
    int64_t first_tick_ms;
    int64_t last_poll_ms;
    int queued_pieces[RULES_COUNT]; // 0 for none; stays set while the child runs
    bool has_failed[RULES_COUNT];
    Subprocess child;
    Rules child_rules;
    int child_pieces;
} builds = {.automatic_pieces = DEFAULT_AUTOMATIC_TABLE_PIECES};

typedef struct {
    int pieces;
    TableBuildStatus build;
} DirectoryState;

static DirectoryState read_directory_state(Rules rules) {
    DirectoryState state = {EMBEDDED_TABLE_PIECES};
    Text directory = {0};
    if (get_table_directory(rules, &directory))
        state = (DirectoryState){count_installed_pieces(directory.bytes),
                                 table_build_read_status(directory.bytes)};
    text_free(&directory);
    return state;
}

// Returns "memory" or "disk" if the machine has too little for `pieces`, else NULL.
static const char *find_shortage(int pieces) {
    if (process_get_memory_limit() < REQUIREMENTS[pieces].memory_mb * 1000000)
        return "memory";
    Text directory = {0};
    bool has_space =
        data_directory(&directory) && directory_create(text_string(&directory)) &&
        directory_get_free_bytes(text_string(&directory)) >= REQUIREMENTS[pieces].disk_mb * 1000000;
    text_free(&directory);
    return has_space ? NULL : "disk";
}

void table_builds_set_automatic_pieces(int pieces) {
    builds.automatic_pieces = pieces;
}

bool table_builds_start(Server *server, Rules rules, int pieces) {
    (void)server;
    if (pieces <= builds.queued_pieces[rules] || pieces <= read_directory_state(rules).pieces)
        return true;
    if (pieces > MAX_PIECES || find_shortage(pieces))
        return false;
    builds.queued_pieces[rules] = pieces;
    builds.has_failed[rules] = false;
    return true;
}

json_t *table_builds_json(const Server *server) {
    (void)server;
    json_t *list = json_array();
    for (Rules rules = 0; rules < RULES_COUNT; rules++) {
        DirectoryState state = read_directory_state(rules);
        TableBuildStatus build = state.build;
        if (builds.queued_pieces[rules] > build.pieces)
            build = (TableBuildStatus){builds.queued_pieces[rules], 0};
        json_t *building =
            build.pieces > state.pieces
                ? json_pack("{s:i,s:i}", "pieces", build.pieces, "percent", build.percent)
                : json_null();
        const char *shortage = state.pieces < MAX_PIECES ? find_shortage(MAX_PIECES) : NULL;
        json_array_append_new(list,
                              json_pack("{s:s,s:i,s:o,s:b,s:s?}", "rules", rule_set(rules)->name,
                                        "pieces", state.pieces, "building", building, "canBuild",
                                        state.pieces < MAX_PIECES && !shortage, "error",
                                        builds.has_failed[rules] ? "failed" : shortage));
    }
    return list;
}

static void finish_build(void) {
    Rules rules = builds.child_rules;
    bool succeeded = read_directory_state(rules).pieces >= builds.child_pieces;
    log_line(succeeded ? "info" : "error", "%s the %d-piece %s endgame tables",
             succeeded ? "built" : "failed to build", builds.child_pieces, rule_set(rules)->name);
    builds.has_failed[rules] = !succeeded;
    if (!succeeded || builds.queued_pieces[rules] <= builds.child_pieces)
        builds.queued_pieces[rules] = 0;
}

// Uses one thread. Waits while another process builds in the same directory.
static void start_build(Rules rules) {
    DirectoryState state = read_directory_state(rules);
    if (state.pieces >= builds.queued_pieces[rules])
        builds.queued_pieces[rules] = 0;
    if (state.build.pieces || !builds.queued_pieces[rules])
        return;
    builds.child_rules = rules;
    builds.child_pieces = builds.queued_pieces[rules];
    char pieces[] = {(char)('0' + builds.child_pieces), 0};
    const char *arguments[] = {"makhos", "endgames", "build", "--quiet", "--threads",
                               "1",      "--pieces", pieces,  "--rules", rule_set(rules)->name,
                               NULL};
    Text variable = {0};
    text_append(&variable, "MAKHOS_DATA=");
    log_line("info", "building the %s-piece %s endgame tables", pieces, rule_set(rules)->name);
    if (!data_directory(&variable) ||
        !subprocess_start_self(&builds.child, arguments, text_string(&variable)))
        finish_build();
    text_free(&variable);
}

static void queue_automatic_builds(Server *server) {
    builds.has_queued_automatic = true;
    for (Rules rules = 0; rules < RULES_COUNT; rules++)
        for (int pieces = builds.automatic_pieces; !table_builds_start(server, rules, pieces);)
            pieces--;
}

void table_builds_tick(Server *server) {
    int64_t now_ms = clock_steady_ms();
    builds.first_tick_ms = builds.first_tick_ms ? builds.first_tick_ms : now_ms;
    if (now_ms - builds.last_poll_ms < POLL_INTERVAL_MS)
        return;
    builds.last_poll_ms = now_ms;
    if (!builds.has_queued_automatic && now_ms - builds.first_tick_ms >= START_DELAY_MS)
        queue_automatic_builds(server);
    if (builds.child.id && subprocess_reap(&builds.child))
        finish_build();
    for (Rules rules = 0; rules < RULES_COUNT && !builds.child.id; rules++)
        if (builds.queued_pieces[rules])
            start_build(rules);
}
