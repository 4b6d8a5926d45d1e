// Configures the systemd service behind Caddy. Settings and sites that exist already are preserved,
// so running it again changes only the domain.
#include "apps/cli/service_settings.h"
#include "apps/command/command.h"
#include "platform/assets/embedded.h"
#include "platform/os/files.h"
#include "platform/os/subprocess.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

extern const EmbeddedFile CADDY_FILES[];

#define IMPORT_OPTIONS "import makhos-options.caddy"
#define IMPORT_SITE "import makhos-site.caddy"

enum { SETTINGS_FILE, SITE_FILE, OPTIONS_FILE, CADDYFILE, FILE_COUNT };

enum { MAX_DOMAIN_LENGTH = 253, MAX_LABEL_LENGTH = 63 };

typedef struct {
    Text path;
    Text contents;
} PlannedFile;

static bool is_domain_name(const char *name) {
    bool last_has_letter = false;
    for (const char *label = name;; label++) {
        size_t length = strspn(label, "abcdefghijklmnopqrstuvwxyz0123456789-");
        if (!length || length > MAX_LABEL_LENGTH || label[0] == '-' || label[length - 1] == '-')
            return false;
        last_has_letter = strspn(label, "0123456789") < length;
        label += length;
        if (*label != '.')
            return !*label && last_has_letter && label - name <= MAX_DOMAIN_LENGTH;
    }
}

static void expand_template(Text *text, const char *name, const char *domain, const char *port) {
    static const char DOMAIN_VARIABLE[] = "{$MAKHOS_DOMAIN}";
    static const char UPSTREAM_VARIABLE[] = "{$MAKHOS_UPSTREAM}";
    text_clear(text);
    text_append(text, "# `makhos setup` overwrites this file.\n");
    for (const char *at = embedded_find(CADDY_FILES, name).data; *at;) {
        if (strncmp(at, DOMAIN_VARIABLE, strlen(DOMAIN_VARIABLE)) == 0) {
            text_append(text, domain);
            at += strlen(DOMAIN_VARIABLE);
        } else if (strncmp(at, UPSTREAM_VARIABLE, strlen(UPSTREAM_VARIABLE)) == 0) {
            text_format(text, "127.0.0.1:%s", port);
            at += strlen(UPSTREAM_VARIABLE);
        } else {
            text_append_char(text, *at++);
        }
    }
}

// Global options are valid only in a block that opens the file, so an existing one is extended.
static void add_imports(Text *caddyfile) {
    const char *old = text_string(caddyfile);
    const char *first = old + strspn(old, " \t\r\n");
    while (*first == '#') {
        first += strcspn(first, "\n");
        first += strspn(first, " \t\r\n");
    }
    Text edited = {0};
    if (strstr(old, IMPORT_OPTIONS))
        text_append(&edited, old);
    else if (first[0] == '{' && isspace((unsigned char)first[1]))
        text_format(&edited, "%.*s{\n\t" IMPORT_OPTIONS "%s", (int)(first - old), old, first + 1);
    else
        text_format(&edited, "{\n\t" IMPORT_OPTIONS "\n}\n\n%s", old);
    if (!strstr(old, IMPORT_SITE))
        text_append(&edited, "\n" IMPORT_SITE "\n");
    text_free(caddyfile);
    *caddyfile = edited;
}

static int plan_files(const Arguments *arguments, const char *domain, PlannedFile *files) {
    static const char *const PATHS[FILE_COUNT] = {
        SERVICE_SETTINGS_PATH, "/etc/caddy/makhos-site.caddy", "/etc/caddy/makhos-options.caddy",
        "/etc/caddy/Caddyfile"};
    const char *root = flag_text(arguments, "root");
    for (int i = 0; i < FILE_COUNT; i++) {
        text_format(&files[i].path, "%s%s", root ? root : "", PATHS[i]);
        const char *path = text_string(&files[i].path);
        if (!file_read(path, &files[i].contents) && errno != ENOENT &&
            !(errno == EACCES && flag_on(arguments, "dry-run")))
            return command_fail(arguments, "%s: %s", path, strerror(errno));
    }
    Text *settings = &files[SETTINGS_FILE].contents;
    Text value = {0};
    bool has_port = service_settings_get(text_string(settings), "MAKHOS_PORT", &value);
    const char *port = has_port ? text_string(&value) : "8080";
    bool is_valid = parse_number(port, 1, 65535, &(int64_t){0});
    expand_template(&files[SITE_FILE].contents, "site.caddy", domain, port);
    expand_template(&files[OPTIONS_FILE].contents, "options.caddy", domain, port);
    add_imports(&files[CADDYFILE].contents);
    // A dry run prints only the new settings, because another may hold a password.
    if (flag_on(arguments, "dry-run")) {
        text_clear(settings);
        text_append(settings, "# Its other lines stay as they are.\n");
    }
    text_clear(&value);
    text_format(&value, "https://%s", domain);
    service_settings_set(settings, "MAKHOS_HOST", "127.0.0.1");
    service_settings_set(settings, "MAKHOS_PUBLIC_URL", text_string(&value));
    service_settings_set(settings, "MAKHOS_TRUSTED_PROXY", "127.0.0.1");
    text_free(&value);
    return is_valid ? STATUS_OK
                    : command_fail(arguments, "%s: MAKHOS_PORT must be from 1 to 65535",
                                   text_string(&files[SETTINGS_FILE].path));
}

static int write_file(const Arguments *arguments, PlannedFile *file, bool is_private) {
    char *path = file->path.bytes;
    if (file->path.failed || file->contents.failed)
        return command_fail(arguments, "out of memory");
    if (flag_on(arguments, "dry-run")) {
        printf("==> %s <==\n%s\n", path, text_string(&file->contents));
        return STATUS_OK;
    }
    char *slash = strrchr(path, '/');
    *slash = '\0';
    umask(022);
    bool written = directory_create(path);
    *slash = '/';
    umask(is_private ? 077 : 022);
    if (!written || !file_write_atomic(path, file->contents.bytes, file->contents.length))
        return command_fail(arguments, "%s: %s%s", path, strerror(errno),
                            errno == EACCES ? "; run this as root" : "");
    printf("Wrote %s\n", path);
    return STATUS_OK;
}

// `words` ends with NULL. With --root no program is run.
static int run_program(const Arguments *arguments, const char *const *words) {
    if (flag_given(arguments, "root") && !flag_on(arguments, "dry-run"))
        return STATUS_OK;
    printf("$");
    for (const char *const *word = words; *word; word++)
        printf(" %s", *word);
    printf("\n");
    (void)fflush(stdout);
    int status = flag_on(arguments, "dry-run") ? 0 : subprocess_run(words);
    if (status < 0)
        return command_fail(arguments, "cannot run %s: %s", words[0], strerror(errno));
    return status ? command_fail(arguments, "%s exited with status %d", words[0], status)
                  : STATUS_OK;
}

#define RUN_PROGRAM(arguments, ...) run_program(arguments, (const char *const[]){__VA_ARGS__, NULL})

static bool has_caddy(void) {
    return access("/usr/bin/caddy", F_OK) == 0 || access("/usr/local/bin/caddy", F_OK) == 0;
}

static int check_system(const Arguments *arguments) {
    if (flag_on(arguments, "dry-run") || flag_given(arguments, "root"))
        return STATUS_OK;
    if (access("/run/systemd/system", F_OK) != 0)
        return command_fail(arguments, "this system does not run systemd: use compose.yaml, or "
                                       "--dry-run to see the configuration");
    if (access("/etc", W_OK) != 0)
        return command_fail(arguments, "run this as root: it writes to /etc and starts services");
    return STATUS_OK;
}

static int start_services(const Arguments *arguments, const char *caddyfile) {
    bool failed = RUN_PROGRAM(arguments, "caddy", "validate", "--config", caddyfile) ||
                  RUN_PROGRAM(arguments, "systemctl", "enable", "makhos", "caddy") ||
                  RUN_PROGRAM(arguments, "systemctl", "restart", "makhos") ||
                  RUN_PROGRAM(arguments, "systemctl", "reload-or-restart", "caddy");
    return failed ? STATUS_FAILURE : STATUS_OK;
}

static int run_setup(const Arguments *arguments) {
    char domain[MAX_DOMAIN_LENGTH + 2];
    (void)snprintf(domain, sizeof domain, "%s", flag_text(arguments, "domain"));
    for (char *at = domain; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    if (!is_domain_name(domain))
        return command_misused(arguments,
                               "--domain takes a host name such as checkers.example.org, with no "
                               "scheme, port or path; write a Thai name in its xn-- form");
    int status = check_system(arguments);
    // Before the files are read, because the package brings a Caddyfile.
    if (status == STATUS_OK && !has_caddy())
        status = RUN_PROGRAM(arguments, "apt-get", "install", "--yes", "caddy");
    PlannedFile files[FILE_COUNT] = {0};
    if (status == STATUS_OK)
        status = plan_files(arguments, domain, files);
    for (int i = 0; status == STATUS_OK && i < FILE_COUNT; i++)
        status = write_file(arguments, &files[i], i == SETTINGS_FILE);
    if (status == STATUS_OK)
        status = start_services(arguments, text_string(&files[CADDYFILE].path));
    for (int i = 0; i < FILE_COUNT; i++) {
        text_free(&files[i].path);
        text_free(&files[i].contents);
    }
    if (status == STATUS_OK && !flag_on(arguments, "dry-run") && !flag_given(arguments, "root"))
        printf("Makhos is at https://%s\nCaddy gets its certificate once that name points here and "
               "ports 80 and 443 are open.\nFor the host's page, run: makhos admin\n",
               domain);
    return status;
}

const Command setup_command = {
    .name = "setup",
    .summary = "Put the service on the internet, with HTTPS",
    .details = "Run it as root, with the package installed. It installs Caddy if need be, "
               "configures both, and starts them. Other settings and other sites are preserved.",
    .example = "makhos setup --domain checkers.example.org",
    .flags = FLAGS({"domain", "NAME", "the site's host name", .required = true},
                   {.name = "dry-run", .help = "print the files and commands, and change nothing"},
                   {"root", "DIRECTORY", "write the files under this directory, and run nothing"}),
    .run = run_setup,
};
