#include "apps/lab/puzzles/generator.h"

#include "platform/os/files.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

const char *journal_read(Journal *journal, const char *path, const char *title) {
    *journal = (Journal){0};
    if (!file_read(path, &journal->contents)) {
        return strerror(errno);
    }
    journal->rows = (RowReader){text_string(&journal->contents), journal->contents.length};
    const char *error = rows_open(&journal->rows);
    if (error) {
        return error;
    }
    TsvRow row;
    bool titled = strncmp(journal->rows.text, title, strlen(title)) == 0;
    return titled && rows_next(&journal->rows, &row)
               ? NULL
               : "it was made by another command, or with other rules or another seed";
}

static bool create_journal(const char *path, const char *title) {
    Text head = {0};
    text_format(&head, "%s\n%s\n", RECORD_VERSION_LINE, title);
    bool written = !head.failed && file_write_atomic(path, head.bytes, head.length);
    text_free(&head);
    return written;
}

const char *journal_open(Journal *journal, const char *path, const char *title) {
    *journal = (Journal){0};
    if (access(path, F_OK) != 0 && !create_journal(path, title)) {
        return strerror(errno);
    }
    const char *error = journal_read(journal, path, title);
    if (error) {
        return error;
    }
    journal->file = fopen(path, "a");
    return journal->file ? NULL : strerror(errno);
}

const char *journal_cut(Journal *journal, const char *end) {
    off_t size = end - text_string(&journal->contents);
    return ftruncate(fileno(journal->file), size) == 0 ? NULL : strerror(errno);
}

const char *journal_append(Journal *journal, const char *rows) {
    return fputs(rows, journal->file) >= 0 && fflush(journal->file) == 0 ? NULL : strerror(errno);
}

void journal_close(Journal *journal) {
    if (journal->file) {
        fclose(journal->file);
    }
    text_free(&journal->contents);
}
