#include "domain/room/view.h"

#include "base/date.h"
#include "game/pdn/write.h"
#include "game/rules/movegen.h"

#include <stdio.h>
#include <string.h>

enum { DAY_MS = 24 * 3600 * 1000 };

const char *view_side(const Room *room, int seat) {
    return seat == NO_SEAT ? NULL : side_name(room_side(room, seat));
}

static const char *or_null(const char *text) {
    return *text ? text : NULL;
}

static const char *get_name_in_game(const Room *room, Side side, int game_number) {
    return or_null(room->seats[seat_in_game(side, game_number)].occupant.name.text);
}

static void write_moves(JsonWriter *json, const char *key, const Room *room, const Move *moves,
                        int count) {
    json_open_array(json, key);
    for (int i = 0; i < count; i++)
        json_write_string(json, NULL, move_write((Rules)room->settings.start.rules, moves[i]).text);
    json_close_array(json);
}

static void write_result(JsonWriter *json, int result, int ending) {
    json_write_string(json, "result", result_name((Result)result));
    json_write_string(json, "reason", ending_name(ending));
}

static void write_board(JsonWriter *json, const Room *room) {
    const Position *position = game_position(&room->game);
    MoveList legal;
    legal_moves(position, &legal);
    json_write_string(json, "rules", position_rule_set(position)->name);
    json_write_string(json, "start", fen_write(&room->settings.start).text);
    json_write_string(json, "fen", fen_write(position).text);
    json_write_string(json, "turn", side_name(position->turn));
    write_moves(json, "moves", room, room->game.moves, room->game.plies);
    write_moves(json, "legal", room, legal.moves, room->ending ? 0 : legal.count);
    write_result(json, room->result, room->ending);
}

static void write_player(JsonWriter *json, const Room *room, Side side, const Presence *presence) {
    int seat = seat_in_game(side, room->game_number);
    if (!room->seats[seat].occupant.seated) {
        json_write_null(json, side_name(side));
        return;
    }
    int half_points = room->seats[seat].half_points;
    char score[16];
    (void)snprintf(score, sizeof score, "%d%s", half_points / 2, half_points % 2 ? ".5" : "");
    json_open_object(json, side_name(side));
    json_write_number(json, "seat", seat);
    json_write_string(json, "name", get_name_in_game(room, side, room->game_number));
    json_write_string(json, "player", or_null(room->seats[seat].occupant.player.text));
    json_write_bool(json, "present", presence->present[seat]);
    json_write_raw(json, "score", score);
    json_close_object(json);
}

static void write_clock(JsonWriter *json, const Room *room, int64_t clock) {
    if (!room->settings.clock.seconds) {
        json_write_null(json, "clock");
        return;
    }
    json_open_object(json, "clock");
    clock_write_view(json, room->settings.clock);
    for (Side side = BLACK; side <= RED; side++)
        json_write_number(json, side_name(side),
                          room_time_left(room, seat_in_game(side, room->game_number), clock));
    json_write_string(json, "running",
                      view_side(room, room_clock_runs(room) ? room_seat_to_move(room) : NO_SEAT));
    json_close_object(json);
}

static void write_offers(JsonWriter *json, const Room *room) {
    static const char *const names[OFFER_KINDS] = {"draw", "takeback", "rematch"};
    json_open_object(json, "offers");
    for (int kind = 0; kind < OFFER_KINDS; kind++) {
        const Offer *offer = &room->offers[kind];
        json_write_string(json, names[kind], view_side(room, offer->seq ? offer->seat : NO_SEAT));
    }
    json_close_object(json);
}

static void write_time_remaining(JsonWriter *json, const char *key, int64_t until, int64_t clock) {
    if (until)
        json_write_number(json, key, until > clock ? until - clock : 0);
    else
        json_write_null(json, key);
}

void view_state(JsonWriter *json, RoomCode code, const Room *room, const CommandContext *now) {
    static const char *const statuses[] = {"waiting", "playing", "finished"};
    RoomStatus status = room_status(room);
    json_write_string(json, "id", code.text);
    json_write_number(json, "seq", room->seq);
    json_write_string(json, "status", statuses[status]);
    json_write_number(json, "game", room->game_number);
    json_write_string(json, "kind", room_kind_name(room->settings.kind));
    json_write_bool(json, "rated", room->settings.rated);
    json_write_bool(json, "agreedDraws", !room->settings.no_agreed_draws);
    write_board(json, room);
    json_open_object(json, "players");
    write_player(json, room, BLACK, &now->presence);
    write_player(json, room, RED, &now->presence);
    json_close_object(json);
    json_write_number(json, "spectators", now->presence.spectators);
    write_clock(json, room, now->clock);
    write_offers(json, room);
    write_time_remaining(json, "claimIn", room_claim_time(room, &now->presence), now->clock);
    bool unstarted = status == ROOM_PLAYING && room->game.plies < ROOM_FREE_PLIES;
    write_time_remaining(json, "startIn", unstarted ? room_deadline(room) : 0, now->clock);
    write_time_remaining(json, "expiresIn", status == ROOM_WAITING ? room_deadline(room) : 0,
                         now->clock);
    json_write_number(json, "createdAt", room->events[0].at);
    json_write_number(json, "updatedAt", room->events[room->seq - 1].at);
    json_write_number(json, "now", now->at);
}

void view_event(JsonWriter *json, const Room *room, int seq) {
    const RoomEvent *event = &room->events[seq - 1];
    bool by_player = event->seat != NO_SEAT;
    json_open_object(json, NULL);
    json_write_number(json, "seq", seq);
    json_write_string(json, "type", event_type_name(event->type));
    json_write_number(json, "at", event->at);
    json_write_number(json, "game", event->game);
    json_write_number(json, "ply", event->ply);
    json_write_string(json, "side",
                      by_player ? side_name(side_in_game(event->seat, event->game)) : NULL);
    if (event->type == EVENT_MOVE)
        json_write_string(json, "move",
                          move_write((Rules)room->settings.start.rules, event->move).text);
    if (event->type == EVENT_SAY)
        json_write_string(json, "phrase", phrase_name(event->phrase));
    if (event->ending)
        write_result(json, event->result, event->ending);
    json_close_object(json);
}

typedef struct {
    int next; // the index of the first event not yet read
    int number;
    Game game;
    int64_t started_at;
    const RoomEvent *end; // NULL while the game is in play
} Replay;

// Advances to the next game. Returns false after the last one, having freed the replay.
static bool replay_next(const Room *room, Replay *replay, Text *text) {
    bool more = replay->next < room->seq;
    bool fits = replay->number > 0 || game_init(&replay->game, &room->settings.start);
    replay->number++;
    replay->end = NULL;
    for (; fits && replay->next < room->seq; replay->next++) {
        const RoomEvent *event = &room->events[replay->next];
        if (event->game != replay->number)
            break;
        if (event->type == EVENT_MOVE)
            fits = game_play(&replay->game, event->move);
        game_rewind(&replay->game, fits ? event->ply : 0);
        if (event->type <= EVENT_JOIN || event->type == EVENT_ACCEPT_REMATCH)
            replay->started_at = event->at;
        if (event->ending || event->type == EVENT_ACCEPT_REMATCH)
            replay->end = event->ending ? event : NULL;
    }
    text->failed |= !fits;
    if (!more || !fits)
        game_free(&replay->game);
    return more && fits;
}

bool room_replay_game(const Room *room, int number, Game *game) {
    Text status = {0};
    for (Replay replay = {0}; replay_next(room, &replay, &status);) {
        if (replay.number == number) {
            *game = replay.game;
            return true;
        }
    }
    return false;
}

void view_games(JsonWriter *json, const Room *room) {
    json_open_array(json, "games");
    for (Replay replay = {0}; replay_next(room, &replay, json->text);) {
        const RoomEvent *end = replay.end;
        json_open_object(json, NULL);
        json_write_number(json, "game", replay.number);
        json_write_string(json, "rules", position_rule_set(&room->settings.start)->name);
        json_write_string(json, "start", fen_write(&room->settings.start).text);
        json_write_string(json, "black", get_name_in_game(room, BLACK, replay.number));
        json_write_string(json, "red", get_name_in_game(room, RED, replay.number));
        write_moves(json, "moves", room, replay.game.moves, replay.game.plies);
        write_result(json, end ? end->result : RESULT_NONE, end ? end->ending : REASON_NONE);
        json_write_number(json, "startedAt", replay.started_at);
        write_time_remaining(json, "endedAt", end ? end->at : 0, 0);
        json_close_object(json);
    }
    json_close_array(json);
}

static void write_pdn_game(Text *text, RoomCode code, const Room *room, const Replay *replay) {
    char event[32];
    char round[16];
    DateText date = date_write((Date)(replay->started_at / DAY_MS));
    for (char *dash = date.text; (dash = strchr(dash, '-'));)
        *dash = '.';
    (void)snprintf(event, sizeof event, "Makhos room %s", code.text);
    (void)snprintf(round, sizeof round, "%d", replay->number);
    ClockText control = clock_format_pdn(room->settings.clock);
    const char *black = get_name_in_game(room, BLACK, replay->number);
    const char *red = get_name_in_game(room, RED, replay->number);
    PdnTag tags[7] = {{"Event", event},
                      {"Date", date.text},
                      {"Round", round},
                      {"Black", black ? black : "?"},
                      {"White", red ? red : "?"}};
    int count = 5;
    if (room->settings.clock.seconds)
        tags[count++] = (PdnTag){"TimeControl", control.text};
    if (replay->end)
        tags[count++] = (PdnTag){"Termination", ending_name(replay->end->ending)};
    pdn_write_game(text, &replay->game, tags, count,
                   replay->end ? (Result)replay->end->result : RESULT_NONE);
}

void view_pdn(Text *text, RoomCode code, const Room *room, int game) {
    for (Replay replay = {0}; replay_next(room, &replay, text);)
        if (!game || game == replay.number)
            write_pdn_game(text, code, room, &replay);
}
