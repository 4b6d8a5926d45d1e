#include "domain/tournament/online.h"

#include "domain/tournament/tokens.h"

#include <stdio.h>
#include <string.h>

// The last game of a play-off needs a real board.
static bool needs_room(const Tournament *t, const Pairing *pairing) {
    PlayOffGame play_off = get_play_off_game(t, pairing, pairing->count);
    return pairing->online && !*pairing->room.text && !pairing_is_over(t, pairing) &&
           (!play_off.number || play_off.draw_loser != NOBODY);
}

void add_room_changes(const Tournament *before, const Tournament *after, json_t *event) {
    json_t *open = json_array();
    json_t *close = json_array();
    bool keeps_rooms = has_type(event, "played") || has_type(event, "reopen");
    for (int i = 0; i < before->pairing_count && !keeps_rooms; i++)
        if (*before->pairings[i].room.text &&
            (i >= after->pairing_count || !*after->pairings[i].room.text))
            json_array_append_new(close, json_string(before->pairings[i].room.text));
    const Round *round = after->ended ? NULL : get_latest_round(after);
    for (int board = 1; round && board <= round->count; board++) {
        if (!needs_room(after, &after->pairings[round->first + board - 1]))
            continue;
        RoomCode code = code_from_bits(derive_secret_number(after, "room", after->seq, board));
        json_array_append_new(open, json_pack("[is]", board, code.text));
    }
    if (json_array_size(open))
        json_object_set(event, "open", open);
    if (json_array_size(close))
        json_object_set(event, "close", close);
    json_decref(open);
    json_decref(close);
}

// A room allows shorter names than a roster.
static PlayerName truncate_name(const char *name) {
    char text[sizeof(PlayerName)];
    (void)snprintf(text, sizeof text, "%s", name);
    PlayerName truncated;
    for (size_t length = strlen(text); name_read(text, &truncated) != NAME_OK;)
        text[--length] = '\0';
    return truncated;
}

RoomRecord tournament_build_room(const Tournament *t, const char *id, const Pairing *pairing,
                                 const CommandContext *now) {
    PlayOffGame play_off = get_play_off_game(t, pairing, pairing->count);
    RoomSettings settings = {.clock = play_off.number ? play_off.clock : t->settings.clock,
                             .kind = ROOM_TOURNAMENT,
                             .no_agreed_draws = !t->settings.agreed_draws,
                             .rated = t->settings.starts_at,
                             .wait_seconds = t->settings.wait};
    (void)snprintf(settings.tournament, sizeof settings.tournament, "%s", id);
    Game game;
    bool replayed = tournament_replay_game(t, t->rounds[pairing->round].opening, "", &game);
    settings.start = replayed ? *game_position(&game) : position_start(t->settings.rules);
    game_free(&game);
    SeatOccupant occupants[2] = {0};
    for (int side = 0; side < 2; side++) {
        int index = pairing->players[side ^ get_black_index(pairing->count)];
        const Entrant *entrant = &t->entrants[index];
        SeatOccupant *occupant = &occupants[side];
        occupant->seated = true;
        if (entrant->player) {
            (void)snprintf(occupant->player.text, sizeof occupant->player, "%s", entrant->player);
        } else {
            occupant->token =
                token_hash(tournament_derive_token(t, format_entrant_id(index).text).text);
            occupant->name = truncate_name(entrant->name);
        }
    }
    return create_room_opening(&settings, occupants, now->at, now->clock);
}

json_t *build_room_action(const Tournament *t, RoomCode code, const Room *room) {
    // Rooms open in the latest round only, so the search starts from the end.
    int index = t->pairing_count - 1;
    while (index >= 0 && strcmp(t->pairings[index].room.text, code.text) != 0)
        index--;
    GameEnd end;
    if (index < 0 || (room && !room_game_end(room, &end)))
        return NULL;
    const Pairing *pairing = &t->pairings[index];
    if (!room)
        return json_pack("{ss si si}", "type", "reopen", "round", pairing->round + 1, "board",
                         get_board_number(t, pairing));
    int black = get_black_index(pairing->count);
    int result = end.result == RESULT_DRAW ? DRAWN : black ^ (end.result != RESULT_BLACK);
    bool is_no_show = end.ending == ENDING_ABANDONED && end.plies < ROOM_FREE_PLIES;
    int absent_bits = end.result == RESULT_NONE ? 3 : is_no_show ? 1 << !result : 0;
    Text moves = {0};
    for (int ply = 0; ply < room->game.plies; ply++)
        text_format(&moves, "%s%s", ply ? " " : "",
                    move_write(t->settings.rules, room->game.moves[ply]).text);
    json_t *action = json_pack("{ss si si si si ss ss ss}", "type", "played", "round",
                               pairing->round + 1, "board", get_board_number(t, pairing), "result",
                               result, "absent", absent_bits, "room", code.text, "moves",
                               text_string(&moves), "reason", ending_name(end.ending));
    text_free(&moves);
    return action;
}
