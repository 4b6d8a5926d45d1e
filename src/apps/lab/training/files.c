#include "apps/lab/training/files.h"

#include "engine/nnue/network.h"
#include "platform/assets/assets.h"
#include "platform/os/files.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

int load_engine_data_from_flag(const Arguments *arguments, const char *flag,
                               EngineData *engine_data) {
    const char *path = flag_text(arguments, flag);
    *engine_data = *installed_engine_data(arguments->rules);
    if (!path) {
        return STATUS_OK;
    }
    engine_data->network = NULL;
    if (strcmp(path, "none") == 0) {
        return STATUS_OK;
    }
    Bytes file;
    if (!file_load(path, &file)) {
        return command_fail(arguments, "cannot read %s: %s", path, strerror(errno));
    }
    const char *error = NULL;
    engine_data->network = network_load(arguments->rules, file.data, file.size, &error);
    file_unload(file);
    return error ? command_fail(arguments, "%s: %s", path, error) : STATUS_OK;
}

int save_with_header(const Arguments *arguments, const char *path, Bytes header, Bytes body) {
    Text file = {0};
    text_append_bytes(&file, header.data, header.size);
    text_append_bytes(&file, body.data, body.size);
    bool saved = !file.failed && file_write_atomic(path, file.bytes, file.length);
    int status = saved ? STATUS_OK : command_fail(arguments, "%s: %s", path, strerror(errno));
    text_free(&file);
    return status;
}

typedef struct {
    char magic[8];
    uint32_t version;
    uint32_t rules;
} SamplesHeader;

_Static_assert(sizeof(SamplesHeader) == sizeof(Sample), "the header takes one record's size");

static SamplesHeader create_header(Rules rules) {
    return (SamplesHeader){"MKSAMPL", 1, rules};
}

Sample encode_sample(const Position *position) {
    Position turned = position->turn == BLACK ? *position : position_swapped(position);
    return (Sample){.own = board_pack(turned.pieces[BLACK]),
                    .enemy = board_pack(turned.pieces[RED]),
                    .kings = board_pack(turned.kings)};
}

Position sample_position(const Sample *sample, Rules rules) {
    return (Position){.pieces = {board_unpack(sample->own), board_unpack(sample->enemy)},
                      .kings = board_unpack(sample->kings),
                      .turn = BLACK,
                      .rules = (uint8_t)rules};
}

double score_to_probability(int score) {
    // Short of certainty, so that the network's output has a finite goal.
    enum { SURE = 4 * SCORE_MAN };
    int bounded = score > SURE ? SURE : score < -SURE ? -SURE : score;
    return 1 / (1 + exp(-(double)bounded * EVAL_PER_SCORE / EVAL_PER_LOGIT));
}

static const char *check_header(FILE *file, Rules rules, uint64_t *count) {
    SamplesHeader found;
    SamplesHeader requested = create_header(rules);
    struct stat status;
    if (fstat(fileno(file), &status) != 0 || fseek(file, 0, SEEK_SET) != 0) {
        return strerror(errno);
    }
    if (fread(&found, sizeof found, 1, file) != 1 ||
        memcmp(&found, &requested, sizeof found) != 0) {
        return "not a self-play file for these rules";
    }
    *count = (uint64_t)status.st_size / sizeof(Sample) - 1;
    return NULL;
}

const char *samples_open_to_append(const char *path, Rules rules, FILE **file, uint64_t *count) {
    *file = fopen(path, "a+b");
    if (!*file) {
        return strerror(errno);
    }
    SamplesHeader header = create_header(rules);
    if (fseek(*file, 0, SEEK_END) == 0 && ftell(*file) == 0) {
        (void)fwrite(&header, sizeof header, 1, *file);
        (void)fflush(*file);
    }
    const char *error = check_header(*file, rules, count);
    if (!error && (ftruncate(fileno(*file), (off_t)((*count + 1) * sizeof(Sample))) != 0 ||
                   fseek(*file, 0, SEEK_END) != 0)) {
        error = strerror(errno);
    }
    if (error) {
        (void)fclose(*file);
    }
    return error;
}

static const char *read_records(FILE *file, Rules rules, size_t added, Sample **samples,
                                size_t *count) {
    Sample *grown = realloc(*samples, (*count + added + 1) * sizeof(Sample));
    if (!grown) {
        return "out of memory";
    }
    *samples = grown;
    if (fread(grown + *count, sizeof(Sample), added, file) != added) {
        return "the file could not be read to its end";
    }
    for (size_t index = *count; index < *count + added; index++) {
        Position position = sample_position(&grown[index], rules);
        if (!position_is_valid(&position) || !position_occupied(&position)) {
            return "the file is damaged";
        }
    }
    *count += added;
    return NULL;
}

const char *samples_read(const char *path, Rules rules, Sample **samples, size_t *count) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        return strerror(errno);
    }
    uint64_t added = 0;
    const char *error = check_header(file, rules, &added);
    if (!error) {
        error = read_records(file, rules, added, samples, count);
    }
    (void)fclose(file);
    return error;
}
