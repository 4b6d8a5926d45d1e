#include "apps/command/command.h"
#include "server/http/site.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static int run_export_site(const Arguments *arguments) {
    const char *directory = arguments->operands[0];
    if (!*directory)
        return command_misused(arguments, "DIRECTORY is empty");
    Site site;
    Text path = {0};
    int status = STATUS_OK;
    if (!site_load(&site) || !site.file_count)
        status = command_fail(arguments, "this program was built without the site");
    else if (!site_export(&site, directory, &path))
        status = command_fail(arguments, "%s: %s", text_string(&path), strerror(errno));
    else
        printf("Wrote %zu files to %s\n", site.file_count, directory);
    text_free(&path);
    site_free(&site);
    return status;
}

const Command export_site_command = {
    .name = "export-site",
    .summary = "Write the site's files, for any static host",
    .details = "Everything but rooms works there. Other files in the directory are left alone.",
    .example = "makhos export-site public",
    .operands = "DIRECTORY",
    .run = run_export_site,
};
