// Records the errors and notes of the game being read.
#include "game/pdn/draft.h"

#include "game/notation/characters.h"

PdnError token_error(const char *code, const Token *token) {
    enum { SHOWN_BYTES = 48 };
    size_t size = token_size(token) < SHOWN_BYTES ? token_size(token) : SHOWN_BYTES;
    while (size > 0 && size < token_size(token) && (token->start[size] & 0xc0) == 0x80) {
        size--;
    }
    Text text = {0};
    append_clean(&text, token->start, size);
    text_append(&text, size < token_size(token) ? "..." : "");
    PdnError error = {MESSAGE(code, WITH_TEXT("text", text_string(&text))),
                      .location = token->start};
    text_free(&text);
    return error;
}

void draft_fail(Draft *draft, PdnError error) {
    if (!draft->game.failed || error.location < draft->game.error.location) {
        draft->game.error = error;
    }
    draft->game.failed = true;
}

void draft_note(Draft *draft, PdnError error) {
    if (draft->game.note_count < PDN_MAX_NOTES) {
        draft->game.notes[draft->game.note_count++] = error;
    }
}

void reverse_square_numbers(Draft *draft) {
    for (int entry = 0; entry < draft->entry_count; entry++) {
        WrittenMove *move = &draft->entries[entry].token.written;
        for (int index = 0; index < move->count && !move->letters; index++) {
            move->squares[index] = (uint8_t)(SQUARE_COUNT + 1 - move->squares[index]);
        }
    }
}
