// How a page calls the core: its arguments arrive as text, and the reply is one JSON value.
// Each call has its type in `CoreCalls`: see web/platform/core/calls.ts.
//
//     WASM_EXPORT(count_moves) {
//         Position position;
//         if (!call_position(call, &position))
//             return false;
//         json_write_number(&call->reply, NULL, perft(&position, 1));
//         return true;
//     }
#pragma once

#include "base/host.h"
#include "base/message.h"
#include "game/rules/game.h"

enum { MAX_ARGUMENTS = 16 };

typedef struct {
    char *bytes; // followed by a zero
    size_t size;
} Argument;

typedef struct {
    JsonWriter reply;
    Argument arguments[MAX_ARGUMENTS];
    int argument_count;
    int arguments_read;
    bool lacked_argument;
    Game game; // see call_game
} Call;

// Defines the export NAME, whose body sees `call` and returns whether it succeeded. This kind is
// also in the light module, which is all that the play page waits for: keep it to the rules.
#define WASM_LIGHT_EXPORT(name)                                                                    \
    static bool run_##name(Call *call);                                                            \
    __attribute__((export_name(#name))) bool wasm_##name(void);                                    \
    bool wasm_##name(void) {                                                                       \
        return call_run(run_##name);                                                               \
    }                                                                                              \
    static bool run_##name(Call *call)

// The usual kind, which only the full module has.
#ifdef LIGHT_MODULE
#define WASM_EXPORT(name) __attribute__((unused)) static bool run_##name(Call *call)
#else
#define WASM_EXPORT(name) WASM_LIGHT_EXPORT(name)
#endif

bool call_run(bool (*body)(Call *call));

// Replaces the reply with a message, which the page gets as a CoreError. Returns false.
bool call_fail(Call *call, const char *message);

// The same for a fault in the user's input, which the page words: the CoreError's `refusal`.
bool call_reject(Call *call, const Message *message);

// Hands what the reply holds so far to the caller's onProgress, and empties it.
void call_send_progress(Call *call);

// A host with the browser's clock.
Host call_host(void);

// Each of the rest reads the next arguments. They last until the call ends.
const char *call_text(Call *call);
int64_t call_number(Call *call); // also a boolean, as 0 or 1

// The same, but the bytes are now the caller's to keep or free.
Argument call_take(Call *call);

// These fail the call themselves, so just return false when they do.
bool call_rules(Call *call, Rules *rules);
bool call_side(Call *call, Side *side);
bool call_position(Call *call, Position *position); // rules, FEN
Game *call_game(Call *call);                        // rules, FEN, moves; NULL on failure

// Writes squares as an array of the numbers that people use.
void reply_squares(Call *call, const char *key, Rules rules, Bitboard squares);
