// Reads what a game's tags say: which game it is, where it starts and how it ended.
#include "game/notation/characters.h"
#include "game/notation/notation.h"
#include "game/pdn/draft.h"

#include <string.h>

enum { NO_GAME_TYPE = -1, AMERICAN = 21, POOL = 23, THAI = 31, LAST_INTERNATIONAL_SQUARE = 50 };

typedef struct {
    int game_type;
    const char *keyword; // in a Variant tag, where the first to match decides; a key of pdn.game
} GameKind;

static const GameKind KINDS[] = {
    {POOL, "pool"},         {NO_GAME_TYPE, "anti"}, {NO_GAME_TYPE, "breakthrough"},
    {AMERICAN, "american"}, {AMERICAN, "english"},  {THAI, "thai"},
    {THAI, "makhos"},       {0, "chess"},           {20, "international"},
    {22, "italian"},        {24, "spanish"},        {25, "russian"},
    {26, "brazilian"},      {27, "canadian"},       {28, "portuguese"},
    {29, "czech"},          {30, "turkish"},        {40, "frisian"},
    {40, "frysk"},          {41, "spantsiretti"},   {0},
};

// Each of these two gives a kind with no keyword if there is none.
static const GameKind *find_kind_by_number(int game_type) {
    const GameKind *kind = KINDS;
    while (kind->keyword && kind->game_type != game_type) {
        kind++;
    }
    return kind;
}

// `text` may be NULL.
static bool contains_keyword(const char *text, const char *keyword) {
    while (text && *text && !starts_with_word(text, keyword)) {
        text++;
    }
    return text && *text;
}

static const GameKind *find_kind_by_name(const char *text) {
    const GameKind *kind = KINDS;
    for (; kind->keyword; kind++) {
        if (contains_keyword(text, kind->keyword)) {
            return kind->game_type == NO_GAME_TYPE ? kind : find_kind_by_number(kind->game_type);
        }
    }
    return kind;
}

// This explains whatever else was wrong with the text.
static bool fail_other_game(Draft *draft, const char *location, const char *keyword) {
    draft->game.failed = true;
    draft->game.error =
        (PdnError){MESSAGE("pdn.otherGame", WITH_WORD("game", key_in("pdn.game", keyword).text)),
                   .location = location};
    return false;
}

static bool use_kind(Draft *draft, const GameKind *kind, const char *location, Rules *rules) {
    for (Rules each = 0; each < RULES_COUNT; each++) {
        if (rule_set(each)->pdn_game_type == kind->game_type) {
            *rules = each;
            draft->names_rules = true;
        }
    }
    return draft->names_rules || fail_other_game(draft, location, kind->keyword);
}

// The details of a GameType, as in "21,B,8,8,N1,0", may give the board's size.
static bool has_other_size(const char *game_type) {
    const char *size = strchr(game_type, ',');
    size = size ? strchr(size + 1, ',') : NULL;
    for (int side = 0, squares = 0; size && side < 2; side++) {
        size = skip_spaces(read_integer(skip_spaces(size + (*size == ',')), &squares));
        if (squares != 8) {
            return true;
        }
    }
    return false;
}

// Some programs call American checkers GameType 23, and number it as that game's board is.
static bool read_rules(Draft *draft, Rules *rules, bool *may_be_turned) {
    // One Thai program writes Canadian draughts' GameType, and names the game in a Rules tag.
    const GameKind *named = find_kind_by_name(record_tag(&draft->game.record, "Rules"));
    if (named->game_type == THAI) {
        return use_kind(draft, named, draft->start, rules);
    }
    const GameKind *variant = find_kind_by_name(record_tag(&draft->game.record, "Variant"));
    const char *value = record_tag(&draft->game.record, "GameType");
    if (!value || strcmp(value, "?") == 0) {
        return !variant->keyword || use_kind(draft, variant, draft->tag_locations.variant, rules);
    }
    int number = 0;
    const GameKind *kind = read_integer(value, &number) > value ? find_kind_by_number(number)
                                                                : find_kind_by_name(value);
    *may_be_turned = kind->game_type == POOL && variant->game_type == AMERICAN;
    if (kind->keyword &&
        !use_kind(draft, *may_be_turned ? variant : kind, draft->tag_locations.game_type, rules)) {
        return false;
    }
    if (kind->keyword && !has_other_size(value)) {
        return true;
    }
    draft->game.failed = true;
    draft->game.error =
        token_error("pdn.gameType", &(Token){.start = value, .end = strchr(value, '\0')});
    draft->game.error.location = draft->tag_locations.game_type;
    return false;
}

static void add_start_note(Draft *draft, const char *code) {
    draft_note(draft, (PdnError){MESSAGE(code), .location = draft->start});
}

// Where Black starts on the high squares, a file may still put White there. Its FEN is then right
// for a board numbered the usual way, seen from the other side.
static bool read_recolored(Draft *draft, const char *fen, Rules rules) {
    Position start;
    if (!rule_set(rules)->black_starts_high ||
        !fen_read(RULES_AMERICAN, fen, &start, &(NotationError){0})) {
        return false;
    }
    start = position_swapped(&start);
    start.rules = (uint8_t)rules;
    Position usual = position_start(rules);
    if (!position_equal(&start, &usual) &&
        !(position_is_valid(&start) && draft->first_move != NO_ENTRY && plays_out(draft, start))) {
        return false;
    }
    draft->game.record.start = start;
    record_swap_players(&draft->game.record);
    return true;
}

static bool read_start(Draft *draft, const char *fen, Rules rules, bool *is_recolored) {
    NotationError cause;
    Position *start = &draft->game.record.start;
    if (fen_read(rules, fen, start, &cause)) {
        if (rule_set(rules)->black_starts_high && !plays_out(draft, *start)) {
            *is_recolored = read_recolored(draft, fen, rules);
        }
        return true;
    }
    *is_recolored = read_recolored(draft, fen, rules);
    if (*is_recolored) {
        return true;
    }
    if (!draft->names_rules && cause.off_board > 0 &&
        cause.off_board <= LAST_INTERNATIONAL_SQUARE) {
        return fail_other_game(draft, draft->tag_locations.fen, "international");
    }
    message_wrap(&cause.message, "pdn.badFen", "cause");
    draft_fail(draft, (PdnError){cause.message, .location = draft->tag_locations.fen});
    return false;
}

// For a game from the first position, whose first move is from the far side.
static void reverse_board(Draft *draft, const WrittenMove *first) {
    Position *start = &draft->game.record.start;
    Position usual = position_start((Rules)start->rules);
    if (first->letters || first->squares[0] <= SQUARE_COUNT / 2 || start->kings ||
        memcmp(start->pieces, usual.pieces, sizeof usual.pieces) != 0) {
        return;
    }
    *start = usual;
    reverse_square_numbers(draft);
    record_swap_players(&draft->game.record);
    add_start_note(draft, "pdn.note.turned");
}

// Finds the numbering of a Thai game from its start, its first move or its tags. False if none of
// them shows it: turning the board and swapping the colors gives an equally legal game.
static bool detect_numbering(const Draft *draft, const WrittenMove *first, Numbering *numbering) {
    enum { TCA_FRONT_ROW_FIRST = 5, TCA_FRONT_ROW_LAST = 8 };
    const PdnRecord *record = &draft->game.record;
    *numbering = NUMBERING_PDN;
    // A FEN that stands alone is always in PDN's numbers.
    if (first ? first->letters : draft->is_loose) {
        return true;
    }
    const char *tag = record_tag(record, "Numbering");
    if (!draft->tag_locations.fen && first) {
        int from = first->squares[0];
        bool is_tca = from >= TCA_FRONT_ROW_FIRST && from <= TCA_FRONT_ROW_LAST;
        *numbering = is_tca ? NUMBERING_TCA : NUMBERING_PDN;
        return true;
    }
    if (tag && numbering_from_name(tag, numbering)) {
        return true;
    }
    Position usual = position_start((Rules)record->start.rules);
    Position white_first = position_swapped(&usual);
    if (position_equal(&record->start, &white_first) ||
        contains_keyword(record_tag(record, "Rules"), "TCA")) {
        *numbering = NUMBERING_TCA;
        return true;
    }
    return position_equal(&record->start, &usual);
}

// The association's first player is White, on squares 1 to 8: our Black, with the board turned. A
// result of 1-0 is the first player's win in both.
static void read_numbering(Draft *draft, const WrittenMove *first, bool is_recolored) {
    PdnGame *game = &draft->game;
    bool is_detected = detect_numbering(draft, first, &game->numbering);
    if (!is_detected) {
        game->numbering = draft->default_numbering;
    }
    if (game->numbering == NUMBERING_PDN) {
        if (is_recolored || (!is_detected && !draft->has_default_numbering)) {
            add_start_note(draft,
                           is_recolored ? "pdn.note.recolored" : "pdn.note.unknownNumbering");
        }
        return;
    }
    if (draft->tag_locations.fen) {
        game->record.start = position_swapped(&game->record.start);
    }
    reverse_square_numbers(draft);
    record_swap_players(&game->record);
    if (!record_tag(&game->record, "Numbering") && draft->default_numbering != NUMBERING_TCA) {
        add_start_note(draft, is_recolored ? "pdn.note.turned" : "pdn.note.tca");
    }
}

// On the large board the first move goes from 31-35 to 26-30, which no rule set here allows.
static bool opens_as_international(const WrittenMove *move) {
    return !move->letters && move->squares[0] >= 31 && move->squares[0] <= 35 &&
           move->squares[0] - move->squares[1] >= 4 && move->squares[0] - move->squares[1] <= 5;
}

static void read_result(Draft *draft) {
    PdnRecord *record = &draft->game.record;
    const char *tag = record_tag(record, "Result");
    const char *end = tag ? read_written_result(tag, &record->result) : NULL;
    if (!end || *end) {
        record->result = RESULT_NONE;
    }
    const Token *ending = &draft->terminator;
    Result written = ending->kind == TOKEN_RESULT ? (Result)ending->value : RESULT_NONE;
    if (record->result == RESULT_NONE) {
        record->result = written;
    } else if (written != RESULT_NONE && written != record->result) {
        draft_note(draft, token_error("pdn.note.result", ending));
    }
    // A result in other words, such as "adjourned", stays a tag.
    if (record->result != RESULT_NONE || (tag && strcmp(tag, "*") == 0)) {
        record_remove_tag(record, "Result");
    }
}

static bool read_rules_and_start(Draft *draft, Rules rules) {
    bool may_be_turned = false;
    if (draft->tag_locations.one_is_broken || !read_rules(draft, &rules, &may_be_turned)) {
        return false;
    }
    const char *fen = record_tag(&draft->game.record, "FEN");
    const Token *first =
        draft->first_move == NO_ENTRY ? NULL : &draft->entries[draft->first_move].token;
    draft->game.record.start = position_start(rules);
    bool is_recolored = false;
    if (fen && !read_start(draft, fen, rules, &is_recolored)) {
        return false;
    }
    if (first && !fen && !draft->names_rules && opens_as_international(&first->written)) {
        return fail_other_game(draft, first->start, "international");
    }
    if (first && may_be_turned) {
        reverse_board(draft, &first->written);
    }
    if (rule_set(rules)->black_starts_high) {
        read_numbering(draft, first ? &first->written : NULL, is_recolored);
    }
    return true;
}

bool set_up_game(Draft *draft, Rules rules) {
    PdnRecord *record = &draft->game.record;
    draft->game.has_start = read_rules_and_start(draft, rules);
    read_result(draft);
    record_remove_tag(record, "FEN");
    record_remove_tag(record, "SetUp");
    record_remove_tag(record, "Numbering");
    record_remove_tag(record, "GameType");
    if (record->tag_count > PDN_MAX_TAGS) {
        draft_fail(draft, (PdnError){MESSAGE("pdn.tooManyTags"), .location = draft->start});
    }
    return draft->game.has_start;
}
