// What a double click on makhos.exe runs: one server for the local network, on the same port each
// time, with a tray icon and a page that shows the class how to join.
#include "apps/cli/host_link.h"
#include "apps/cli/server_runner.h"
#include "apps/command/command.h"
#include "platform/i18n/catalog.h"
#include "platform/os/clock.h"
#include "platform/os/desktop.h"
#include "platform/os/files.h"
#include "platform/os/socket.h"
#include "server/api/admin/host.h"
#include "server/api/admin/launcher.h"
#include "server/api/admin/settings.h"
#include "server/api/endgames/builds.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    FIRST_PORT = 8080,
    MAX_PORT = 65535,
    BOT_CPU_PERCENT = 30,
    AWAKE_MS = 30 * 60 * 1000, // after the last move, or request from another device
};

// Locks on start.lock. An instance holds LOCK_STARTING until it listens, so that a second one finds
// either no server or a working one.
enum { LOCK_STARTING, LOCK_RUNNING };

typedef struct {
    char text[4096];
} Path;

static struct {
    Text directory;
    int lock_file;
    bool opens_browser;
    const char *language;
    _Atomic(const char *) requested_page; // set by the tray's thread
    int64_t move_count;
    int64_t last_move_ms;
    bool is_awake;
} instance;

static Path get_data_path(const char *name) {
    Path path;
    (void)snprintf(path.text, sizeof path.text, "%s/%s", text_string(&instance.directory), name);
    return path;
}

// Returns 0 if the file is missing or holds no port.
static int read_port(const char *name) {
    Text text = {0};
    file_read(get_data_path(name).text, &text);
    int64_t port = strtoll(text_string(&text), NULL, 10);
    text_free(&text);
    return port > 0 && port <= MAX_PORT ? (int)port : 0;
}

static bool write_port(const char *name, int port, StoreError *error) {
    char text[16];
    int length = snprintf(text, sizeof text, "%d\n", port);
    if (file_write_atomic(get_data_path(name).text, text, (size_t)length))
        return true;
    (void)snprintf(error->message, sizeof error->message, "%.600s: %s", get_data_path(name).text,
                   strerror(errno));
    return false;
}

// Browsers store progress by origin, so a port that was used before is preferred to a new one.
static int choose_port(int usual_port) {
    if (socket_is_port_free(usual_port))
        return usual_port;
    int last_port = read_port("last-port.txt");
    if (last_port && socket_is_port_free(last_port))
        return last_port;
    int port = usual_port;
    while (port < MAX_PORT && !socket_is_port_free(port))
        port++;
    return port;
}

static void open_link(const char *link) {
    if (!desktop_is_detached())
        printf("The host's page: %s\n", link);
    (void)fflush(stdout);
    if (instance.opens_browser)
        desktop_open(link);
}

static struct {
    Job job;
    const Server *server;
    const char *page; // NULL while no job is pending
    Token code;
} link_job;

static bool create_link_code(Database *database, Job *job) {
    (void)job;
    link_job.code = host_create_link_code(database);
    return true;
}

// Without a code the page still opens, for a browser that has a session.
static void open_page(Job *job, bool ok) {
    (void)job;
    char link[URL_SIZE + sizeof(Token) + 16];
    (void)snprintf(link, sizeof link, "%s%s#%s", link_job.server->local_url, link_job.page,
                   ok ? link_job.code.text : "");
    link_job.page = NULL;
    open_link(link);
}

static void update_sleep(const Server *server) {
    if (server->metrics.moves != instance.move_count) {
        instance.move_count = server->metrics.moves;
        instance.last_move_ms = clock_steady_ms();
    }
    int64_t last_ms = launcher_get_last_request_ms();
    last_ms = last_ms > instance.last_move_ms ? last_ms : instance.last_move_ms;
    bool is_in_use = last_ms && clock_steady_ms() - last_ms < AWAKE_MS;
    if (is_in_use != instance.is_awake)
        desktop_keep_awake(instance.is_awake = is_in_use);
}

static void handle_tick(Server *server) {
    update_sleep(server);
    if (link_job.page || !(link_job.page = atomic_exchange(&instance.requested_page, NULL)))
        return;
    link_job.job = (Job){JOB_TYPE_WRITE, create_link_code, open_page};
    link_job.server = server;
    job_submit(server, &link_job.job);
}

static void request_launcher_page(void) {
    instance.requested_page = "/host";
}

static void request_admin_page(void) {
    instance.requested_page = "/admin";
}

static void open_data_directory(void) {
    desktop_open(text_string(&instance.directory));
}

static void request_stop(void) {
    (void)raise(SIGTERM);
}

static void handle_ready(Server *server) {
    (void)server;
    static TrayItem items[5];
    const char *language = instance.language;
    items[0] = (TrayItem){catalog_find(language, "launcher.tray.open"), request_launcher_page};
    items[1] = (TrayItem){catalog_find(language, "launcher.tray.admin"), request_admin_page};
    items[2] = (TrayItem){catalog_find(language, "launcher.tray.data"), open_data_directory};
    items[3] = (TrayItem){catalog_find(language, "launcher.tray.stop"), request_stop};
    tray_show(catalog_find(language, "launcher.tray.tooltip"), items);
    file_set_lock(instance.lock_file, LOCK_STARTING, FILE_UNLOCKED, false);
    request_launcher_page();
}

static bool open_running_instance(StoreError *error) {
    file_set_lock(instance.lock_file, LOCK_STARTING, FILE_UNLOCKED, false);
    char origin[64];
    (void)snprintf(origin, sizeof origin, "http://127.0.0.1:%d", read_port("last-port.txt"));
    Text link = {0};
    bool created =
        create_host_link(get_data_path("rooms.db").text, origin, "/host", false, &link, error);
    if (created) {
        printf("Makhos is running already, at %s\n", origin);
        open_link(text_string(&link));
    }
    text_free(&link);
    return created;
}

// Nobody sees the output of a detached process, so it goes to a file. The previous one is kept.
static void redirect_log(void) {
    Path path = get_data_path("makhos.log");
    file_replace(path.text, get_data_path("makhos.previous.log").text);
    int file = open(path.text, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    if (file >= 0) {
        dup2(file, STDERR_FILENO);
        close(file);
    }
}

static bool run_first_instance(int requested_port, StoreError *error) {
    if (desktop_is_detached())
        redirect_log();
    int usual_port = requested_port ? requested_port : read_port("port.txt");
    int port = choose_port(usual_port ? usual_port : FIRST_PORT);
    usual_port = usual_port ? usual_port : port;
    if (!write_port("port.txt", usual_port, error) || !write_port("last-port.txt", port, error))
        return false;
    Path database = get_data_path("rooms.db");
    ServerOptions options = {
        .host = "0.0.0.0", .port = port, .database = database.text, .rate_limit = true};
    launcher_enable(usual_port);
    settings_set_default_bots(DEFAULT_BOT_LEVELS, false);
    bool started =
        run_server(&options, BOT_CPU_PERCENT, &(ServerHooks){handle_ready, handle_tick}, error);
    tray_remove();
    return started;
}

static bool start_instance(int requested_port, StoreError *error) {
    instance.lock_file = -1;
    if (data_directory(&instance.directory) && directory_create(text_string(&instance.directory)))
        instance.lock_file =
            open(get_data_path("start.lock").text, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (instance.lock_file < 0 ||
        !file_set_lock(instance.lock_file, LOCK_STARTING, FILE_EXCLUSIVE, true)) {
        (void)snprintf(error->message, sizeof error->message, "%.600s: %s",
                       text_string(&instance.directory), strerror(errno));
        return false;
    }
    return file_set_lock(instance.lock_file, LOCK_RUNNING, FILE_EXCLUSIVE, false)
               ? run_first_instance(requested_port, error)
               : open_running_instance(error);
}

static int run_start(const Arguments *arguments) {
    instance.opens_browser = flag_on(arguments, "browser");
    instance.language = catalog_get_language(desktop_get_language());
    table_builds_set_automatic_pieces((int)flag_number(arguments, "endgame-pieces"));
    StoreError error;
    if (start_instance((int)flag_number(arguments, "port"), &error))
        return STATUS_OK;
    if (desktop_is_detached()) {
        char message[2048];
        (void)snprintf(message, sizeof message, "%s\n\n%s",
                       catalog_find(instance.language, "launcher.tray.failed"), error.message);
        desktop_show_error(message);
    }
    return command_fail(arguments, "%s", error.message);
}

const Command start_command = {
    .name = "start",
    .summary = "Serve a classroom from this computer",
    .details = "A double click on makhos.exe runs this. It lets the local network in, and opens a "
               "page with a QR code for the class. It uses the same port each time, or another "
               "while that is taken. If it is running already, it only opens the page.",
    .example = "makhos start",
    .flags = FLAGS(
        {"port", "N", "the port to use from now on; at first 8080", .min = 1, .max = MAX_PORT},
        {"browser", "on|off", "open the page in the browser", "on", .variable = true},
        ENDGAME_PIECES_FLAG),
    .run = run_start,
};
