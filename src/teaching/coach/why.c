#include "teaching/coach/why.h"
#include "game/notation/notation.h"
#include "game/rules/movegen.h"

static const char *const NAMES[WHY_CODE_COUNT] = {
    [WHY_LINE] = "line",
    [WHY_LOSES_GAME] = "loses-game",
    [WHY_LOSES_PIECES] = "loses-pieces",
    [WHY_UNSUPPORTED] = "unsupported",
    [WHY_TAKEN_BACK] = "taken-back",
    [WHY_GIVES_KING] = "gives-king",
    [WHY_OPENS_BACK_ROW] = "opens-back-row",
    [WHY_ALLOWS_KING] = "allows-king",
    [WHY_TRADES_BEHIND] = "trades-behind",
    [WHY_LEAVES_CENTER] = "leaves-center",
    [WHY_LOSES_ENDING] = "loses-ending",
    [WHY_DRAWS_ENDING] = "draws-ending",
    [WHY_MISSES_WIN] = "misses-win",
    [WHY_MISSES_PIECES] = "misses-pieces",
    [WHY_MISSES_KING] = "misses-king",
    [WHY_MISSES_TRADE] = "misses-trade",
    [WHY_SPARES_KING] = "spares-king",
    [WHY_FORCED] = "forced",
    [WHY_WINS_GAME] = "wins-game",
    [WHY_WINS_PIECES] = "wins-pieces",
    [WHY_CROWNS] = "crowns",
    [WHY_TRADES_AHEAD] = "trades-ahead",
    [WHY_SUPPORTS] = "supports",
    [WHY_ESCAPES] = "escapes",
    [WHY_TAKES_CENTER] = "takes-center",
    [WHY_KEEPS_WIN] = "keeps-win",
    [WHY_ONLY_DEFENCE] = "only-defence",
};

const char *why_name(WhyCode code) {
    return NAMES[code];
}

Message why_message_for_captures(WhyCode code, Side mover, const int captures[2]) {
    int back = captures[0] < captures[1] ? captures[0] : captures[1];
    bool counts = code == WHY_LOSES_PIECES || code == WHY_WINS_PIECES || code == WHY_MISSES_PIECES;
    MessageKey other = key_in("coach.side", side_name(opponent(mover)));
    return MESSAGE(key_in(counts && back ? "coach.exchange" : "coach.why", NAMES[code]).text,
                   WITH_WORD("opponent", other.text), WITH_NUMBER("back", back),
                   WITH_NUMBER("count", captures[0] + captures[1] - back));
}

Message why_message(const Position *position, const Why *why) {
    int captures[2] = {0};
    for (int ply = 0; ply < why->length; ply++)
        captures[ply % 2] += count_squares(move_victims(why->line[ply]));
    return why_message_for_captures(why->code, position->turn, captures);
}

void why_write_json(JsonWriter *json, const char *key, Rules rules, const Why *why) {
    if (why->code == WHY_NONE) {
        json_write_null(json, key);
        return;
    }
    json_open_object(json, key);
    json_write_string(json, "code", why_name(why->code));
    json_open_array(json, "squares");
    for (int i = 0; i < why->square_count; i++) {
        json_write_number(json, NULL, square_number(rules, why->squares[i]));
    }
    json_close_array(json);
    json_open_array(json, "line");
    for (int ply = 0; ply < why->length; ply++) {
        MoveText move = move_write(rules, why->line[ply]);
        json_write_string(json, NULL, move.text);
    }
    json_close_array(json);
    json_close_object(json);
}

Bitboard threatened_pieces(const Position *position, Side side) {
    Position passed = *position;
    passed.turn = opponent(side);
    Move captures[MAX_MOVES];
    int count = generate_captures(&passed, captures);
    Bitboard victims = 0;
    for (int i = 0; i < count; i++) {
        victims |= move_victims(captures[i]);
    }
    return victims;
}
