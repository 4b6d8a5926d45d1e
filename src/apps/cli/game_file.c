#include "apps/cli/game_file.h"

#include "platform/i18n/catalog.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

static const char *get_file_name(const GameFile *file) {
    const char *path = file->arguments->operands[0];
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

static size_t read_stream(void *context, void *bytes, size_t size) {
    GameFile *file = context;
    size_t count = fread(bytes, 1, size, file->stream);
    if (ferror(file->stream)) {
        file->read_error = errno;
    }
    return count;
}

static void release_file(GameFile *file) {
    pdn_reader_destroy(file->reader);
    decoder_free(&file->decoder);
    if (file->stream != stdin) {
        (void)fclose(file->stream);
    }
}

int game_file_open(GameFile *file, const Arguments *arguments) {
    const char *path = arguments->operands[0];
    *file = (GameFile){arguments, strcmp(path, "-") == 0 ? stdin : fopen(path, "rb")};
    if (!file->stream) {
        return command_fail(arguments, "cannot read %s: %s", path, strerror(errno));
    }
    const char *encoding = flag_text(arguments, "encoding");
    if (encoding && (!*encoding || !decoder_use(&file->decoder, encoding))) {
        release_file(file);
        return command_fail(arguments,
                            "--encoding: there is no encoding named \"%s\"; iconv -l lists them",
                            encoding);
    }
    struct stat file_status;
    if (fstat(fileno(file->stream), &file_status) == 0 &&
        file_status.st_size > PDN_MAX_FILE_BYTES) {
        release_file(file);
        return command_fail(arguments, "%s: %s", get_file_name(file),
                            english((Message[]){pdn_file_too_large()}).text);
    }
    file->reader = pdn_reader_create(
        (PdnSource){file, read_stream, decoder_append, &file->decoder, encoding}, arguments->rules);
    if (!file->reader) {
        release_file(file);
        return command_fail(arguments, "out of memory");
    }
    if (flag_given(arguments, "numbering")) {
        pdn_reader_set_numbering(file->reader, arguments->numbering);
    }
    return STATUS_OK;
}

static int print_game_error(const GameFile *file, const PdnGame *game, const PdnError *error,
                            const char *label) {
    bool asks_numbering = strcmp(error->message.code, "pdn.note.unknownNumbering") == 0;
    return command_fail(file->arguments, "%s, game %d, line %d: %s%s%s", get_file_name(file),
                        game->number, error->line, label, english(&error->message).text,
                        asks_numbering ? "; pass --numbering pdn or --numbering tca" : "");
}

int game_file_report(const GameFile *file, const PdnGame *game) {
    for (int index = 0; index < game->note_count; index++) {
        print_game_error(file, game, &game->notes[index], "note: ");
    }
    return game->failed ? print_game_error(file, game, &game->error, "") : STATUS_OK;
}

int game_file_close(GameFile *file) {
    const Message *error = pdn_reader_error(file->reader);
    const Message *encoding_error = pdn_reader_encoding_error(file->reader);
    int status = STATUS_OK;
    if (file->read_error) {
        status = command_fail(file->arguments, "cannot read %s: %s", get_file_name(file),
                              strerror(file->read_error));
    } else if (error) {
        status = command_fail(file->arguments, "%s: %s", get_file_name(file), english(error).text);
    }
    if (encoding_error) {
        command_fail(file->arguments,
                     "%s: %s; name its encoding with --encoding, such as tis-620 (Thai), "
                     "windows-1252 (Western) or utf-16le",
                     get_file_name(file), english(encoding_error).text);
    }
    release_file(file);
    return status;
}
