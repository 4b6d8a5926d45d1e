#include "game/pdn/reader.h"

#include "game/notation/characters.h"
#include "game/pdn/draft.h"
#include "game/pdn/write.h"

#include <stdlib.h>
#include <string.h>

// The window always holds more than the longest game ahead of the cursor, or else the rest of the
// file, so that a game is read from plain memory.
enum { AHEAD_BYTES = PDN_MAX_GAME_BYTES + INPUT_BLOCK_BYTES, FULL_BYTES = 7 * AHEAD_BYTES / 4 };

struct PdnReader {
    Rules rules;
    InputDecoder input;
    Text window;
    Lexer lexer;
    Seeker seeker;
    const char *counted; // lines are counted up to here...
    int line;            // ...which is on this one
    Draft draft;
    Message error;
    Message encoding_error;
    Text failed_game_text; // a copy, since the window may move before pdn_read returns
    int refills;
};

PdnReader *pdn_reader_create(PdnSource source, Rules rules) {
    PdnReader *reader = calloc(1, sizeof *reader);
    if (reader) {
        reader->rules = rules;
        reader->input.source = source;
        reader->lexer.cursor = reader->counted = text_string(&reader->window);
        reader->line = 1;
    }
    return reader;
}

void pdn_reader_destroy(PdnReader *reader) {
    if (reader) {
        text_free(&reader->window);
        text_free(&reader->failed_game_text);
        text_free(&reader->draft.scratch);
        record_free(&reader->draft.game.record);
        free(reader->draft.entries);
        free(reader);
    }
}

void pdn_reader_set_numbering(PdnReader *reader, Numbering numbering) {
    reader->draft.has_default_numbering = true;
    reader->draft.default_numbering = numbering;
}

static int get_line_number(const PdnReader *reader, const char *location) {
    int line = reader->line;
    for (const char *cursor = reader->counted; cursor < location; cursor++) {
        line += *cursor == '\n';
    }
    return line;
}

static void count_lines(PdnReader *reader) {
    reader->line = get_line_number(reader, reader->lexer.cursor);
    reader->counted = reader->lexer.cursor;
}

Message pdn_file_too_large(void) {
    return MESSAGE("pdn.tooLarge", WITH_NUMBER("megabytes", PDN_MAX_FILE_BYTES >> 20));
}

static size_t count_bytes_ahead(const PdnReader *reader) {
    return reader->window.length - (size_t)(reader->lexer.cursor - text_string(&reader->window));
}

static void refill_window(PdnReader *reader) {
    Text *window = &reader->window;
    const InputDecoder *input = &reader->input;
    count_lines(reader);
    window->length = count_bytes_ahead(reader);
    if (window->bytes) {
        memmove(window->bytes, reader->lexer.cursor, window->length + 1);
    }
    while (!input->ended && window->length < FULL_BYTES && !window->failed) {
        decode_next_block(&reader->input, window);
    }
    reader->lexer = (Lexer){.text = text_string(window), .cursor = text_string(window)};
    reader->counted = reader->lexer.cursor;
    reader->seeker.next_tag = NULL;
    reader->refills++;
    if (window->failed) {
        reader->error = MESSAGE("errors.noMemory");
    } else if (input->foreign_format) {
        reader->error = MESSAGE("pdn.notText", WITH_TEXT("format", input->foreign_format));
    } else if (input->total_bytes > PDN_MAX_FILE_BYTES) {
        reader->error = pdn_file_too_large();
    }
}

static void note_skipped_moves(PdnReader *reader, const char *start) {
    enum { SHOWN_BYTES = 64 };
    PdnGame *game = &reader->draft.game;
    if (game->note_count == PDN_MAX_NOTES) {
        if (game->omits_moves) {
            return;
        }
        game->note_count--; // the omission must be named, so its note replaces the last one
    }
    game->omits_moves = true;
    size_t size = 0;
    while (size < SHOWN_BYTES && start[size] && start[size] != '\n') {
        size++;
    }
    PdnError note = token_error("pdn.note.skipped", &(Token){.start = start, .end = start + size});
    note.line = get_line_number(reader, start);
    note.location = NULL;
    draft_note(&reader->draft, note);
}

// Stops at the next game's start, and stays there if called again.
static bool find_game(PdnReader *reader) {
    while (!*reader->error.code) {
        if (lexer_skip(&reader->lexer) > 0) {
            reader->seeker.mid_line = false;
        }
        if (!reader->input.ended && count_bytes_ahead(reader) < AHEAD_BYTES) {
            refill_window(reader);
        } else if (*reader->lexer.cursor == '\0') {
            return false;
        } else {
            const char *start = reader->lexer.cursor;
            SeekStep step = seek_step(&reader->seeker, &reader->lexer);
            bool has_trailing_moves = reader->draft.has_trailing_moves;
            reader->draft.has_trailing_moves = false;
            if (step == SEEK_GAME) {
                return true;
            }
            if (step == SEEK_SKIPPED_MOVES || has_trailing_moves) {
                note_skipped_moves(reader, start);
            }
        }
    }
    return false;
}

// A short text with no game may be a message about one, so its sentences are looked into.
static bool find_game_in_sentence(PdnReader *reader) {
    if (reader->draft.game.number > 0 || reader->refills > 1) {
        return false;
    }
    reader->lexer = (Lexer){.text = reader->lexer.text, .cursor = reader->lexer.text};
    reader->seeker = (Seeker){.eager = true};
    reader->draft.game.note_count = 0;
    reader->draft.game.omits_moves = false;
    return find_game(reader);
}

// Whatever we write, we read: so a game is too long if it would be once written. That takes
// numbers, spaces and long captures, but never sixteen times the text.
static void check_written_size(Draft *draft, const char *end) {
    text_clear(&draft->scratch);
    if (end - draft->start > PDN_MAX_GAME_BYTES / 16 && !draft->game.failed &&
        !pdn_write_record(&draft->scratch, &draft->game.record)) {
        draft_fail(draft, (PdnError){MESSAGE("pdn.tooLong"), .location = draft->start});
    }
}

static void start_draft(Draft *draft, const char *start, int line) {
    PdnGame *game = &draft->game;
    record_clear(&game->record);
    game->number++;
    game->line = line;
    game->plies = 0;
    game->numbering = NUMBERING_PDN;
    game->failed = false;
    game->error.location = NULL;
    draft->start = start;
    draft->entry_count = 0;
    draft->first_move = NO_ENTRY;
    draft->terminator = (Token){0};
    draft->tag_locations = (TagLocations){0};
    draft->names_rules = false;
    draft->is_loose = true;
}

static void resolve_error_line(const PdnReader *reader, PdnError *error) {
    error->line = error->location ? get_line_number(reader, error->location) : reader->line;
    error->location = NULL;
}

static bool has_damaged_text(const InputDecoder *input, const PdnRecord *record) {
    if (input->first_invalid_line == 0) {
        return false;
    }
    const Text *strings = &record->strings;
    for (size_t offset = 0; offset < strings->length;
         offset += strlen(strings->bytes + offset) + 1) {
        if (input->has_inner_zero || strstr(strings->bytes + offset, "\xef\xbf\xbd")) {
            return true;
        }
    }
    return false;
}

const PdnGame *pdn_read(PdnReader *reader) {
    Draft *draft = &reader->draft;
    PdnGame *game = &draft->game;
    game->note_count = 0;
    game->omits_moves = false;
    if (!find_game(reader) && !find_game_in_sentence(reader)) {
        if (game->number == 0 && !*reader->error.code) {
            reader->error = MESSAGE("pdn.noGames");
        }
        return NULL;
    }
    int notes_above = game->note_count;
    count_lines(reader);
    start_draft(draft, reader->lexer.cursor, reader->line);
    scan_game(draft, &reader->lexer);
    reader->seeker.tags_only = reader->lexer.cursor - draft->start > PDN_MAX_GAME_BYTES;
    reader->seeker.mid_line = false;
    reader->seeker.in_run = false;
    if (set_up_game(draft, reader->rules)) {
        replay_game(draft);
        check_written_size(draft, reader->lexer.cursor);
    }
    if (game->record.out_of_memory) {
        game->failed = true;
        game->error = (PdnError){MESSAGE("errors.noMemory")};
    }
    text_clear(&reader->failed_game_text);
    if (game->failed) {
        text_append_bytes(&reader->failed_game_text, draft->start,
                          (size_t)(reader->lexer.cursor - draft->start));
    }
    game->text = (Bytes){text_string(&reader->failed_game_text), reader->failed_game_text.length};
    game->has_damaged_text = has_damaged_text(&reader->input, &game->record);
    resolve_error_line(reader, &game->error);
    for (int index = notes_above; index < game->note_count; index++) {
        resolve_error_line(reader, &game->notes[index]);
    }
    // Notes on the text below a game go with it, since no other may follow.
    find_game(reader);
    return game;
}

const Message *pdn_reader_error(const PdnReader *reader) {
    return *reader->error.code ? &reader->error : NULL;
}

const Message *pdn_reader_encoding_error(PdnReader *reader) {
    const InputDecoder *input = &reader->input;
    if (input->first_invalid_line == 0 || input->foreign_format) {
        return NULL;
    }
    const char *encoding = input->source.encoding ? input->source.encoding : "UTF-8";
    reader->encoding_error = MESSAGE("pdn.badEncoding", WITH_TEXT("encoding", encoding),
                                     WITH_NUMBER("line", input->first_invalid_line));
    return &reader->encoding_error;
}
