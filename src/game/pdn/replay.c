// Plays a game's written moves, settling short captures by the moves that follow them.
#include "game/notation/notation.h"
#include "game/pdn/draft.h"
#include "game/pdn/write.h"
#include "game/rules/movegen.h"

// Looking ahead may cost this many moves for each entry of the game.
enum { LOOKAHEAD_PER_ENTRY = 32, MAX_READINGS = 16 };

typedef struct {
    Draft *draft;
    int budget;
    PdnError error; // of the line that last failed
} Replay;

// A written move, with any later hops that were written as moves of their own.
typedef struct {
    Square squares[MAX_JUMPS + 1];
    int count; // 0 if a square is off the board
    int next;  // the entry of the move after it
    Move readings[MAX_READINGS];
    int reading_count; // the legal moves that it may mean, one for each effect
} Step;

static Square get_written_square(const WrittenMove *move, int index, Rules rules) {
    int square = move->squares[index];
    return move->letters ? square_from_letters(square) : square_from_number(rules, square);
}

static bool append_squares(Step *step, const WrittenMove *written, Rules rules) {
    for (int index = step->count > 0; index < written->count; index++) {
        Square square = get_written_square(written, index, rules);
        if (square == NO_SQUARE || step->count > MAX_JUMPS) {
            step->count = 0;
            return false;
        }
        step->squares[step->count++] = square;
    }
    return true;
}

static void add_reading(Step *step, Move move) {
    for (int index = 0; index < step->reading_count; index++) {
        if (move_same_effect(step->readings[index], move)) {
            return;
        }
    }
    if (step->reading_count < MAX_READINGS) {
        step->readings[step->reading_count++] = move;
    }
}

static void read_step(const Draft *draft, int entry, const Position *position, Step *step) {
    Rules rules = (Rules)position->rules;
    step->count = 0;
    step->reading_count = 0;
    do {
        step->next = draft->entries[entry].next;
        if (!append_squares(step, &draft->entries[entry].token.written, rules)) {
            return;
        }
        entry = step->next;
    } while (entry != NO_ENTRY &&
             get_written_square(&draft->entries[entry].token.written, 0, rules) ==
                 step->squares[step->count - 1] &&
             explain_route(position, step->squares, step->count).code == REJECTION_MUST_CONTINUE);
    Move matches[MAX_MOVES];
    int count = moves_matching(position, step->squares, step->count, matches);
    for (int index = 0; index < count; index++) {
        add_reading(step, matches[index]);
    }
}

// The furthest entry that the line can be played to; past the last if it can be played out.
static int find_furthest_entry(Replay *replay, int entry, Position position) {
    for (; entry != NO_ENTRY; replay->budget--) {
        Step step;
        read_step(replay->draft, entry, &position, &step);
        if (step.reading_count == 0 || replay->budget <= 0) {
            return entry;
        }
        if (step.reading_count > 1) {
            int furthest = entry;
            for (int index = 0; index < step.reading_count; index++) {
                replay->budget--;
                int end = find_furthest_entry(replay, step.next,
                                              position_after(&position, step.readings[index]));
                furthest = end > furthest ? end : furthest;
            }
            return furthest;
        }
        position = position_after(&position, step.readings[0]);
        entry = step.next;
    }
    return replay->draft->entry_count;
}

// The one reading that lets the line go furthest, or NO_MOVE.
static Move resolve_ambiguous_move(Replay *replay, const Position *position, const Step *step) {
    Move settled = NO_MOVE;
    int furthest = NO_ENTRY;
    for (int index = 0; index < step->reading_count; index++) {
        int end = find_furthest_entry(replay, step->next,
                                      position_after(position, step->readings[index]));
        if (end >= furthest) {
            settled = end > furthest ? step->readings[index] : NO_MOVE;
            furthest = end;
        }
    }
    return replay->budget > 0 && step->reading_count < MAX_READINGS ? settled : NO_MOVE;
}

// In Russian and Brazilian draughts, which are written with letters, men capture backward and
// kings fly.
static bool hints_at_other_game(const Draft *draft, const Token *token, RejectionCode rejection) {
    return !draft->names_rules && token->written.letters &&
           (token->written.colon || rejection == REJECTION_BACKWARD ||
            rejection == REJECTION_KING_CANNOT_FLY || rejection == REJECTION_CROWNED ||
            rejection == REJECTION_MOVE_OVER);
}

static PdnError explain_illegal_move(const Draft *draft, int entry, const Position *position,
                                     const Step *step) {
    const Token *token = &draft->entries[entry].token;
    if (step->count == 0) {
        return token_error(token->written.letters ? "pdn.lightSquare" : "pdn.offBoard", token);
    }
    NotationError cause = {0};
    move_from_squares(position, step->squares, step->count, &(Move){0}, &cause);
    convert_message_squares((Rules)position->rules, draft->game.numbering, &cause.message);
    bool starts_wrong = entry == draft->first_move && !draft->tag_locations.fen &&
                        cause.rejection.code == REJECTION_NOT_YOUR_PIECE;
    PdnError error = token_error(step->reading_count > 0 ? "pdn.ambiguous" : "pdn.illegal", token);
    message_add(&error.message,
                WITH_WORD("cause", starts_wrong ? "pdn.wrongSide" : cause.message.code));
    for (MessageValue value = {0}; message_next(&cause.message, &value);) {
        message_add(&error.message, value);
    }
    if (hints_at_other_game(draft, token, cause.rejection.code)) {
        message_wrap(&error.message, "pdn.perhapsRussian", "error");
    }
    return error;
}

// In a loose game 9:14 is a time of day if it is illegal, or starts a line and captures nothing.
static bool is_time(const Draft *draft, const Token *token, const Step *step) {
    return draft->is_loose && may_be_time(token) &&
           (step->reading_count == 0 ||
            (token->line_breaks > 0 && !move_is_capture(step->readings[0])));
}

typedef struct {
    LineState state;
    int end; // the entry where it stopped
    bool failed;
} LineResult;

static LineResult play_line(Replay *replay, int entry, int end, Position position);

static void play_variation(Replay *replay, int open, const LineState *parent) {
    Entry *entry = &replay->draft->entries[open];
    entry->unplayed = !parent->has_move;
    if (parent->has_move && play_line(replay, open + 1, entry->next, parent->previous).failed) {
        entry->unplayed = true;
        message_wrap(&replay->error.message, "pdn.variation", "problem");
        draft_note(replay->draft, replay->error);
    }
}

static LineResult play_line(Replay *replay, int entry, int end, Position position) {
    Entry *entries = replay->draft->entries;
    LineState line = {.position = position};
    for (int next_move = entry; entry < end; entry++) {
        if (entries[entry].token.kind == TOKEN_OPEN) {
            play_variation(replay, entry, &line);
            entry = entries[entry].next;
        } else if (entries[entry].token.kind == TOKEN_MOVE && entry >= next_move) {
            Step step;
            read_step(replay->draft, entry, &line.position, &step);
            Move move = step.reading_count == 1
                            ? step.readings[0]
                            : resolve_ambiguous_move(replay, &line.position, &step);
            if (is_time(replay->draft, &entries[entry].token, &step)) {
                entries[entry].token.kind = TOKEN_COMMENT;
                draft_note(replay->draft, token_error("pdn.note.prose", &entries[entry].token));
                continue;
            }
            if (move == NO_MOVE) {
                replay->error = explain_illegal_move(replay->draft, entry, &line.position, &step);
                return (LineResult){line, entry, true};
            }
            entries[entry].move = move;
            line = (LineState){position_after(&line.position, move), line.position, line.ply + 1,
                               true};
            next_move = step.next == NO_ENTRY ? end : step.next;
        }
    }
    return (LineResult){line, end, false};
}

static void fill_record(Draft *draft, int end) {
    PdnRecord *record = &draft->game.record;
    for (int index = 0; index < end; index++) {
        const Entry *entry = &draft->entries[index];
        const Token *token = &entry->token;
        if (entry->unplayed) {
            record_add_comment(record, token->start + 1, token_size(token) - 2);
            index = entry->next;
        } else if (token->kind == TOKEN_COMMENT) {
            record_add_comment(record, token->start, token_size(token));
        } else if (token->kind == TOKEN_GLYPH) {
            record_add_item(record, (PdnItem){ITEM_GLYPH, .glyph = token->value});
        } else if (token->kind != TOKEN_MOVE) {
            record_add_item(record, (PdnItem){token->kind == TOKEN_OPEN ? ITEM_OPEN : ITEM_CLOSE});
        } else if (entry->move != NO_MOVE) {
            record_add_item(record, (PdnItem){ITEM_MOVE, .move = entry->move});
        }
    }
}

static Replay start_replay(Draft *draft) {
    return (Replay){.draft = draft, .budget = LOOKAHEAD_PER_ENTRY * (draft->entry_count + 1)};
}

bool plays_out(Draft *draft, Position start) {
    Replay replay = start_replay(draft);
    return find_furthest_entry(&replay, draft->first_move, start) == draft->entry_count;
}

static bool plays_out_in_either_numbering(Draft *draft, Position start) {
    bool is_legal = plays_out(draft, start);
    if (!is_legal && position_rule_set(&start)->black_starts_high && !draft->tag_locations.fen) {
        reverse_square_numbers(draft);
        is_legal = plays_out(draft, start);
        reverse_square_numbers(draft);
    }
    return is_legal;
}

// A game that names no rules is never moved to others silently, but the message says which fit.
static void suggest_rules(Draft *draft, Message *message) {
    const Position *own = &draft->game.record.start;
    for (Rules rules = 0; rules < RULES_COUNT && !draft->names_rules; rules++) {
        Position start = position_start(rules);
        if (rules != own->rules &&
            (!draft->tag_locations.fen ||
             fen_read(rules, fen_write(own).text, &start, &(NotationError){0})) &&
            plays_out_in_either_numbering(draft, start)) {
            message_wrap(message, "pdn.otherRules", "problem");
            message_add(message, WITH_TEXT("rules", rule_set(rules)->name));
        }
    }
}

// Where the last position is won, it gives a result that is missing, and checks one that is not.
static void judge_result(Draft *draft) {
    PdnRecord *record = &draft->game.record;
    Side winner = opponent(draft->game.last.turn);
    if (record->result == RESULT_NONE && !record_tag(record, "Result")) {
        record->result = win_for(winner);
    } else if (record->result != RESULT_NONE && record->result != win_for(winner)) {
        Message note = MESSAGE("pdn.note.resultAgainstBoard",
                               WITH_TEXT("text", pdn_result_text(record->result)),
                               WITH_WORD("side", key_in("errors.side", side_name(winner)).text));
        draft_note(draft, (PdnError){note, .location = draft->terminator.start});
    }
}

void replay_game(Draft *draft) {
    PdnGame *game = &draft->game;
    Replay replay = start_replay(draft);
    LineResult played = play_line(&replay, 0, draft->entry_count, game->record.start);
    fill_record(draft, played.end);
    game->last = played.state.position;
    game->plies = played.state.ply;
    if (played.failed) {
        suggest_rules(draft, &replay.error.message);
        draft_fail(draft, replay.error);
    }
    if (!has_legal_move(&game->last)) {
        judge_result(draft);
    }
}
