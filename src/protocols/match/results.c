#include "protocols/match/results.h"

#include "platform/os/files.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define HEADER "makhos-match 1 "

enum { PAIR_FIELDS = 11 };

void effort_add(ResourceUsage *total, const ResourceUsage *more) {
    total->moves += more->moves;
    total->cpu_us += more->cpu_us;
    total->nodes += more->nodes;
    total->forfeits += more->forfeits;
}

void tally_add(Tally *tally, const PairResult *pair) {
    tally->pairs.counts[pair->half_points[0] + pair->half_points[1]]++;
    for (int i = 0; i < 2; i++) {
        tally->games[pair->half_points[i]]++;
        effort_add(&tally->usages[i], &pair->usages[i]);
    }
}

bool results_append(FILE *file, const PairResult *pair) {
    fprintf(file, "%d %d %d", pair->number, pair->half_points[0], pair->half_points[1]);
    for (int i = 0; i < 2; i++) {
        const ResourceUsage *usage = &pair->usages[i];
        fprintf(file, " %" PRId64 " %" PRId64 " %" PRId64 " %" PRId64, usage->moves, usage->cpu_us,
                usage->nodes, usage->forfeits);
    }
    fputc('\n', file);
    return fflush(file) == 0;
}

static bool read_pair(char *line, PairResult *pair) {
    int64_t fields[PAIR_FIELDS];
    for (int i = 0; i < PAIR_FIELDS; i++) {
        char *start = line;
        fields[i] = strtoll(start, &line, 10);
        if (line == start || fields[i] < 0 || fields[i] > INT64_MAX >> 16) {
            return false;
        }
    }
    *pair = (PairResult){(int)fields[0],
                         {(int)fields[1], (int)fields[2]},
                         {{fields[3], fields[4], fields[5], fields[6]},
                          {fields[7], fields[8], fields[9], fields[10]}}};
    return !*line && fields[0] <= INT_MAX && fields[1] <= 2 && fields[2] <= 2;
}

static bool check_header(const char *line, const char *settings, Text *error) {
    if (strncmp(line, HEADER, strlen(HEADER)) != 0) {
        text_append(error, "it is not a results file of this version");
        return false;
    }
    if (strcmp(line + strlen(HEADER), settings) != 0) {
        text_format(error, "it belongs to another match: %s", line + strlen(HEADER));
        return false;
    }
    return true;
}

// Returns the length of the whole lines, or -1. A crash may have left half of one after them.
static off_t read_lines(char *text, const char *settings, int pair_count, bool *finished,
                        Tally *tally, Text *error) {
    char *rest = text;
    if (!check_header(strsep(&rest, "\n"), settings, error)) {
        return -1;
    }
    for (int number = 2; rest && strchr(rest, '\n'); number++) {
        PairResult pair;
        if (!read_pair(strsep(&rest, "\n"), &pair)) {
            text_format(error, "line %d is damaged", number);
            return -1;
        }
        if (pair.number < pair_count && !finished[pair.number]) {
            finished[pair.number] = true;
            tally_add(tally, &pair);
        }
    }
    return rest ? rest - text : 0;
}

FILE *results_open(const char *path, const char *settings, int pair_count, bool *finished,
                   Tally *tally, Text *error) {
    FILE *file = fopen(path, "ae");
    Text contents = {0};
    off_t whole = -1;
    if (file && !file_set_lock(fileno(file), 0, FILE_EXCLUSIVE, false)) {
        text_append(error, "another match is writing to it");
    } else if (file && file_read(path, &contents)) {
        whole = contents.length
                    ? read_lines(contents.bytes, settings, pair_count, finished, tally, error)
                    : 0;
    }
    text_free(&contents);
    if (whole >= 0 && ftruncate(fileno(file), whole) == 0 &&
        (whole > 0 || fprintf(file, HEADER "%s\n", settings) > 0) && fflush(file) == 0) {
        return file;
    }
    if (!error->length) {
        text_append(error, strerror(errno));
    }
    if (file) {
        fclose(file);
    }
    return NULL;
}
