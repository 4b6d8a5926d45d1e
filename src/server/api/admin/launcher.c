#include "server/api/admin/launcher.h"

#include "platform/os/clock.h"
#include "platform/os/socket.h"
#include "server/api/admin/host.h"

#include <ctype.h>
#include <inttypes.h>
#include <signal.h>
#include <unistd.h>

enum { MAX_DEVICES = 512, MAX_ADDRESSES = 8, REFRESH_INTERVAL_MS = 3000 };

typedef struct {
    Address address;
    const char *system;
    int64_t last_request_ms;
} Device;

typedef struct {
    uint32_t values[MAX_ADDRESSES];
    int count;
} AddressList;

static struct {
    int usual_port; // 0 while the feature is off
    AddressList addresses;
    Device devices[MAX_DEVICES];
    int device_count;
    int64_t last_request_ms;
} launcher;

void launcher_enable(int usual_port) {
    launcher.usual_port = usual_port;
    launcher.addresses.count = socket_list_addresses(launcher.addresses.values, MAX_ADDRESSES);
}

int64_t launcher_get_last_request_ms(void) {
    return launcher.last_request_ms;
}

// Windows and macOS answer multicast DNS queries for this name, and Linux does with Avahi.
static void set_stable_url(Server *server, Database *database) {
    (void)database;
    char name[256] = "";
    gethostname(name, sizeof name - 1);
    name[strcspn(name, ".")] = '\0';
    for (char *at = name; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    if (launcher.usual_port && *name &&
        !name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-")])
        (void)snprintf(server->stable_url, sizeof server->stable_url, "http://%s.local:%d", name,
                       server->options->port);
}

void add_stable_origin(const Server *server, json_t *host) {
    char id[17];
    (void)snprintf(id, sizeof id, "%016" PRIx64,
                   keyed_hash(server->cache.heartbeat.secret, "site", strlen("site")));
    json_object_set_new(host, "stableUrl", json_string(server->stable_url));
    json_object_set_new(host, "siteId", json_string(id));
}

static const char *detect_system(const char *user_agent) {
    static const char *const SYSTEMS[][2] = {
        {"Android", "Android"}, {"iPhone", "iPhone"},   {"iPad", "iPad"},  {"CrOS", "Chromebook"},
        {"Windows", "Windows"}, {"Macintosh", "Apple"}, {"Linux", "Linux"}};
    for (size_t i = 0; user_agent && i < sizeof SYSTEMS / sizeof *SYSTEMS; i++)
        if (strstr(user_agent, SYSTEMS[i][0]))
            return SYSTEMS[i][1];
    return "";
}

static uint32_t get_ipv4(Address address) {
    const uint8_t *bytes = address.bytes + 12;
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

// A request from this computer says nothing about the firewall.
static bool is_own_address(uint32_t address) {
    for (int i = 0; i < launcher.addresses.count; i++)
        if (launcher.addresses.values[i] == address)
            return true;
    return address == INADDR_LOOPBACK;
}

// A full list drops the device that was seen longest ago.
static bool record_device(const HttpRequest *http, const char *path) {
    (void)path;
    if (!launcher.usual_port || is_own_address(get_ipv4(http->peer)))
        return true;
    Device *device = launcher.devices;
    Device *oldest = device;
    for (; device < launcher.devices + launcher.device_count &&
           memcmp(&device->address, &http->peer, sizeof(Address)) != 0;
         device++)
        oldest = device->last_request_ms < oldest->last_request_ms ? device : oldest;
    if (device == launcher.devices + launcher.device_count) {
        device = launcher.device_count < MAX_DEVICES ? launcher.devices + launcher.device_count++
                                                     : oldest;
        *device = (Device){http->peer, detect_system(http_get_header(http, "User-Agent"))};
    }
    launcher.last_request_ms = device->last_request_ms = clock_steady_ms();
    return true;
}

typedef struct {
    char text[sizeof "255.255.255.255"];
} Ipv4Text;

static Ipv4Text format_ipv4(uint32_t address) {
    Ipv4Text result = {0};
    inet_ntop(AF_INET, &(uint32_t){htonl(address)}, result.text, sizeof result.text);
    return result;
}

// A laptop may join or change its network while the server runs.
static struct {
    Job job;
    Server *server;
    AddressList found;
    bool is_pending;
    int64_t started_ms;
} refresh;

static bool list_addresses(Database *database, Job *job) {
    (void)database;
    (void)job;
    refresh.found.count = socket_list_addresses(refresh.found.values, MAX_ADDRESSES);
    return true;
}

static void adopt_addresses(Job *job, bool ok) {
    (void)job;
    refresh.is_pending = false;
    if (!ok)
        return;
    Server *server = refresh.server;
    launcher.addresses = refresh.found;
    *server->network_url = '\0';
    if (refresh.found.count)
        (void)snprintf(server->network_url, sizeof server->network_url, "http://%s:%d",
                       format_ipv4(refresh.found.values[0]).text, server->options->port);
}

static void refresh_if_due(Server *server) {
    if (!launcher.usual_port || refresh.is_pending ||
        clock_steady_ms() - refresh.started_ms < REFRESH_INTERVAL_MS)
        return;
    refresh.job = (Job){JOB_TYPE_COMPUTE, list_addresses, adopt_addresses};
    refresh.server = server;
    refresh.is_pending = true;
    refresh.started_ms = clock_steady_ms();
    job_submit(server, &refresh.job);
}

static void require_launcher(Request *request) {
    if (!launcher.usual_port)
        reply_error(request, 409, "no-launcher", "this server was not started by `makhos start`");
}

static void get_network(Request *request) {
    int port = request->http.server->options->port;
    json_t *urls = json_array();
    for (int i = 0; i < launcher.addresses.count; i++)
        json_array_append_new(
            urls,
            json_sprintf("http://%s:%d", format_ipv4(launcher.addresses.values[i]).text, port));
    json_t *devices = json_array();
    for (int i = 0; i < launcher.device_count; i++) {
        const Device *device = &launcher.devices[i];
        json_int_t idle_seconds = (clock_steady_ms() - device->last_request_ms) / 1000;
        json_array_append_new(devices,
                              json_pack("{s:s,s:s,s:I}", "address",
                                        format_ipv4(get_ipv4(device->address)).text, "system",
                                        device->system, "idleSeconds", idle_seconds));
    }
    reply_json(request, 200,
               json_pack("{s:o,s:o,s:i,s:i}", "urls", urls, "devices", devices, "port", port,
                         "usualPort", launcher.usual_port));
}

static void stop_server(Request *request) {
    reply_json(request, 200, json_object());
    (void)raise(SIGTERM);
}

const Feature LAUNCHER = {
    .routes =
        ROUTES({"GET /api/v1/admin/network", &HOST, {LOOP(require_launcher), LOOP(get_network)}},
               {"POST /api/v1/admin/stop", &HOST, {LOOP(require_launcher), LOOP(stop_server)}}),
    .start = set_stable_url,
    .admit = record_device,
    .tick = refresh_if_due,
};
