#include "domain/tournament/derived_fields.h"

#include "domain/tournament/pairing.h"
#include "domain/tournament/results.h"
#include "domain/tournament/roster.h"
#include "domain/tournament/tokens.h"
#include "teaching/opening/opening.h"

#include <string.h>

enum { MAX_SCORESHEET_BYTES = 4000 };

bool check_can_pair(const Tournament *t, const json_t *body, DomainError *error) {
    const Pairing *open = find_open_pairing(t);
    const json_t *seen = body_field(body, "seq");
    if (seen && json_integer_value(seen) < t->paired_seq)
        return REJECT(error, "changed.round", WITH_NUMBER("seq", t->paired_seq));
    if (tournament_get_status(t) == TOURNAMENT_FINISHED)
        return REJECT(error, "finished");
    if (open)
        return REJECT(error, "results-missing", WITH_NUMBER("round", open->round + 1),
                      WITH_NUMBER("board", get_board_number(t, open)));
    return t->round_count || count_planned_rounds(t) <= TOURNAMENT_MAX_ROUNDS ||
           REJECT(error, "too-many-rounds.planned", WITH_NUMBER("count", count_planned_rounds(t)),
                  WITH_NUMBER("max", TOURNAMENT_MAX_ROUNDS));
}

// No ballot comes twice. It depends only on the round, so undoing a round does not draw again.
static void add_ballot(const Tournament *t, json_t *event) {
    Ballot ballot = {0};
    for (int attempt = 0; !ballot.number; attempt++) {
        ballot = ballot_drawn(derive_secret_number(t, "ballot", t->round_count, attempt));
        for (int round = 0; round < t->round_count; round++)
            ballot.number *= t->rounds[round].ballot != ballot.number;
    }
    json_object_set_new(event, "ballot", json_integer(ballot.number));
    json_object_set_new(event, "opening", json_string(ballot.moves));
}

static json_t *numbers_to_json(const int *numbers, int count) {
    json_t *list = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(list, json_integer(numbers[i]));
    return list;
}

static json_t *draw_to_json(const Tournament *t, const Draw *draw) {
    json_t *boards = json_array();
    for (int i = 0; i < draw->count; i++)
        json_array_append_new(boards, numbers_to_json(draw->boards[i], 2));
    json_t *matches = draw->match_count ? json_array() : NULL;
    for (int i = 0; i < draw->match_count; i++)
        json_array_append_new(matches, numbers_to_json(draw->matches[i], 3));
    bool assigns_groups = !t->round_count && !draw->knockout && t->settings.system != SYSTEM_SWISS;
    bool has_slots = draw->knockout || draw->match_count;
    return json_pack("{si so so* so* so* si sb sb}", "round", t->round_count + 1, "boards", boards,
                     "matches", matches, "groups",
                     assigns_groups ? numbers_to_json(draw->groups, t->entrant_count) : NULL,
                     "slots", has_slots ? numbers_to_json(draw->slots, draw->count) : NULL,
                     "slotCount", draw->slot_count, "knockout", draw->knockout, "last", draw->last);
}

// `busy` may be NULL.
static bool draw_without(const Tournament *t, const bool *busy, Draw *draw, DomainError *error) {
    Tournament copy;
    bool copied = tournament_copy(t, &copy);
    for (int i = 0; copied && busy && i < t->entrant_count; i++)
        copy.entrants[i].skipping |= busy[i];
    bool drawn = copied ? draw_round(&copy, draw, error) : reject_no_memory(error);
    tournament_free(&copy);
    return drawn;
}

static bool add_round(const Tournament *t, const TournamentCommand *command, json_t *event,
                      DomainError *error) {
    Draw fresh = {0};
    bool repeats = false;
    const Draw *draw = command->draw ? command->draw : &fresh;
    if (!body_flag(event, "repeats", &repeats, error) || !check_can_pair(t, event, error) ||
        (draw == &fresh && !draw_without(t, command->busy, &fresh, error)))
        return false;
    if (command->draw && command->draw_seq != t->seq)
        return REJECT(error, DRAW_OUTDATED);
    if (draw->repeats && !repeats)
        return REJECT(error, "no-pairing");
    if (t->settings.ballots)
        add_ballot(t, event);
    return json_object_update_new(event, draw_to_json(t, draw)) == 0 || reject_no_memory(error);
}

// A game that ends with no legal move must have the result that the board shows.
static bool check_final_position(const Pairing *pairing, int index, const Game *game,
                                 DomainError *error) {
    Result result = game_outcome(game).result;
    if (index < 0 || index >= pairing->count || result == RESULT_NONE || result == RESULT_DRAW)
        return true;
    return pairing->games[index].result == (get_black_index(index) ^ (result != RESULT_BLACK)) ||
           REJECT(error, "wrong-result",
                  WITH_TEXT("side", side_name(result == RESULT_BLACK ? BLACK : RED)));
}

static bool normalize_scoresheet(const Tournament *t, json_t *event, DomainError *error) {
    const char *moves = "";
    int number = 1;
    const Pairing *pairing = read_pairing(t, event, error);
    if (!pairing || !body_text(event, "moves", &moves, error) ||
        !body_number(event, "game", 1, PAIRING_MAX_GAMES, &number, error))
        return false;
    if (!*moves || strlen(moves) > MAX_SCORESHEET_BYTES)
        return REJECT(error, "bad-request.scoresheet", WITH_NUMBER("max", MAX_SCORESHEET_BYTES));
    Game game = {0};
    Position start = position_start(t->settings.rules);
    NotationError notation = {MESSAGE("errors.noMemory")};
    bool is_valid = game_init(&game, &start) && game_play_record(&game, moves, &notation)
                        ? check_final_position(pairing, number - 1, &game, error)
                        : REJECT_BECAUSE(error, "illegal-move", &notation.message);
    Text text = {0};
    for (int ply = 0; is_valid && ply < game.plies; ply++)
        text_format(&text, "%s%s", ply ? " " : "",
                    move_write(t->settings.rules, game.moves[ply]).text);
    if (is_valid &&
        (text.failed || json_object_set_new(event, "moves", json_string(text_string(&text))) != 0))
        is_valid = reject_no_memory(error);
    text_free(&text);
    game_free(&game);
    return is_valid;
}

// The log holds only the hash of the organiser's new token.
static bool hash_new_token(json_t *event, DomainError *error) {
    const char *link = get_text(event, "link");
    if (link && strcmp(link, "organiser") == 0) {
        Token token;
        if (!body_token(event, "", &token, error))
            return false;
        TokenHash hash = token_hash(token.text);
        json_object_set_new(event, "organiser", bytes_to_hex(hash.bytes, sizeof hash));
    }
    json_object_del(event, "token");
    return true;
}

static void add_joiner(const Tournament *t, const TournamentCommand *command, json_t *event) {
    json_object_set_new(event, "player", entrant_to_json(find_free_index(t)));
    if (!command->player)
        return;
    // Strangers see the host's events, so those hold no typed text.
    for (const char *const *key = FIELDS("name", "team", "division"); *key; key++)
        json_object_del(event, *key);
    json_object_set_new(event, "account", json_string(command->player));
}

bool add_derived_fields(const Tournament *t, const TournamentCommand *command, json_t *event,
                        DomainError *error) {
    if (has_type(event, "pair"))
        return add_round(t, command, event, error);
    if (has_type(event, "scoresheet"))
        return normalize_scoresheet(t, event, error);
    if (has_type(event, "replace-link"))
        return hash_new_token(event, error);
    if (has_type(event, "undo") && !body_field(event, "round") && t->round_count)
        json_object_set_new(event, "round", json_integer(t->round_count));
    if (has_type(event, "join"))
        add_joiner(t, command, event);
    // In version 1 logs a null "rounds" means no change, so automatic is stored as 0.
    json_t *settings = json_object_get(event, "settings");
    if (json_is_null(json_object_get(settings, "rounds")))
        json_object_set_new(settings, "rounds", json_integer(0));
    const Pairing *pairing =
        body_field(event, "board") ? read_pairing(t, event, &(DomainError){0}) : NULL;
    if (pairing && !has_type(event, "played"))
        json_object_update_new(event, json_pack("{so so so}", "black",
                                                entrant_to_json(pairing->players[0]), "red",
                                                entrant_to_json(pairing->players[1]), "was",
                                                results_to_json(pairing)));
    return true;
}
