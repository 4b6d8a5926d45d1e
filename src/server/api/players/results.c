// What a room's events mean for its players: the games that they are in, their results, and their
// strikes. All of it is written in the transaction of the event, so it happens exactly once.
#include "domain/matchmaking/strikes.h"
#include "server/api/players/matches.h"
#include "server/api/rooms/rooms.h"

static const Table PLAYING = {"playing",
                              .since = 2,
                              OF_PLAYER,
                              .columns =
                                  "player text, room text, side int, opponent text, terms text,"
                                  " rules int, slow int, to_move int, since int",
                              .key = "player, room",
                              .indexes = LIST("room"),
                              .derived = true};

// A row for each player of each game. Its rating is 0 if the game was not rated.
static const Table RESULTS_TABLE = {
    "results",
    .since = 2,
    OF_PLAYER,
    .columns = "player text, ended int, room text, game int, side int, opponent text, terms text,"
               " rules int, result text, reason text, plies int, rating int, change int",
    .key = "player, ended, room, game",
    .indexes = LIST("room, player, game", "player, opponent, result, side"),
    .derived = true};

// Offers of a live rematch that stand, with a row for each of the two players.
static const Table REMATCHES = {
    "rematches",           .since = 2,     OF_PLAYER, .columns = "player text, room text",
    .key = "player, room", .derived = true};

static const Table STRIKES = {"strikes", .since = 2, OF_PLAYER,
                              .columns = "player text, strikes int, wait_until int",
                              .key = "player"};

static const char *get_player_id(const Room *room, int seat) {
    return room->seats[seat].occupant.player.text;
}

static const RoomEvent *get_last_event(const Room *room) {
    return &room->events[room->seq - 1];
}

static bool has_just_started(const Room *room) {
    EventType type = (EventType)get_last_event(room)->type;
    return type == EVENT_CREATE || type == EVENT_ACCEPT_REMATCH;
}

static GameOptions get_game_options(const Room *room, bool rated) {
    return (GameOptions){(Rules)room->settings.start.rules, room->settings.clock, rated};
}

static void write_playing(Database *database, const Entity *entity, int seat) {
    const Room *room = entity->state;
    GameOptions game_options = get_game_options(room, room->settings.rated);
    EXEC(database,
         "INSERT INTO playing (player, room, side, opponent, terms, rules, slow, to_move, since)"
         " SELECT $1, $2, $3, $4, $5, $6, $7, $8, $9"
         " FROM entities WHERE id = 'player:' || $1"
         " ON CONFLICT (player, room) DO UPDATE SET to_move = $8, since = $9",
         TEXT(get_player_id(room, seat)), TEXT(entity->id), NUMBER(room_side(room, seat)),
         TEXT(get_player_id(room, seat ^ 1)), TEXT(game_options_write(game_options).text),
         NUMBER(game_options.rules), NUMBER(clock_days(game_options.clock) > 0),
         NUMBER(seat == room_seat_to_move(room)), NUMBER(get_last_event(room)->at));
}

static void write_result(Database *database, const Entity *entity, int seat, const GameEnd *end) {
    const Room *room = entity->state;
    GameOptions game_options = get_game_options(room, end->rated);
    EXEC(database,
         "INSERT INTO results (player, ended, room, game, side, opponent, terms, rules, result, "
         "reason, plies, rating, change)"
         " SELECT $1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, 0, 0"
         " FROM entities WHERE id = 'player:' || $1",
         TEXT(get_player_id(room, seat)), NUMBER(get_last_event(room)->at), TEXT(entity->id),
         NUMBER(end->game), NUMBER(room_side(room, seat)), TEXT(get_player_id(room, seat ^ 1)),
         TEXT(game_options_write(game_options).text), NUMBER(game_options.rules),
         TEXT(result_name(end->result)), TEXT(ending_name(end->ending)), NUMBER(end->plies));
}

static void write_rematch_offer(Database *database, const Entity *entity) {
    const Room *room = entity->state;
    for (int seat = 0; seat < 2; seat++)
        if (room->offers[OFFER_REMATCH].seq)
            EXEC(database,
                 "INSERT INTO rematches (player, room)"
                 " SELECT $1, $2 FROM entities WHERE id = 'player:' || $1"
                 " ON CONFLICT DO NOTHING",
                 TEXT(get_player_id(room, seat)), TEXT(entity->id));
        else
            EXEC(database, "DELETE FROM rematches WHERE player = $1 AND room = $2",
                 TEXT(get_player_id(room, seat)), TEXT(entity->id));
}

static void derive_results(Database *database, const Entity *entity, const char *event) {
    (void)event;
    const Room *room = entity->state;
    if (!room_has_players(room))
        return;
    if (is_rematch_event((EventType)get_last_event(room)->type) &&
        !clock_days(room->settings.clock))
        write_rematch_offer(database, entity);
    GameEnd end;
    bool ended = room_game_end(room, &end);
    for (int seat = 0; seat < 2; seat++) {
        if (end.result)
            write_result(database, entity, seat, &end);
        else if (!room->ending && (has_just_started(room) || room_starts_correspondence_turn(room)))
            write_playing(database, entity, seat);
    }
    if (ended)
        EXEC(database, "DELETE FROM playing WHERE room = $1", TEXT(entity->id));
}

static void update_strikes(Database *database, const Room *room, int seat, const GameEnd *end) {
    SqlValue player = TEXT(get_player_id(room, seat));
    Row row =
        SELECT_ONE(database, "SELECT strikes, wait_until FROM strikes WHERE player = $1", player);
    Strikes before = {(int)row_number(row, "strikes"), row_number(row, "wait_until")};
    Strikes after = strikes_after_game(before, end, seat, database->now.at);
    if (after.count != before.count)
        EXEC(database,
             "INSERT INTO strikes (player, strikes, wait_until)"
             " SELECT id, $2, $3 FROM players WHERE id = $1"
             " ON CONFLICT (player) DO UPDATE SET strikes = $2, wait_until = $3",
             player, NUMBER(after.count), NUMBER(after.wait_until));
}

// A person plays one live game at a time, so its start cancels their seek and rematch offers.
static void cancel_other_requests(Database *database, const Entity *entity) {
    const Room *room = entity->state;
    SqlValue players[] = {TEXT(get_player_id(room, 0)), TEXT(get_player_id(room, 1))};
    EXEC(database, "DELETE FROM seeks WHERE player IN ($1, $2) AND slow = 0", players[0],
         players[1]);
    EXEC(database, "DELETE FROM seek_alerts WHERE player IN ($1, $2)", players[0], players[1]);
    Rows offers = SELECT(database,
                         "SELECT room, player FROM rematches JOIN players ON id = player"
                         " WHERE player IN ($1, $2) AND bot = 0",
                         players[0], players[1]);
    for (int i = 0; i < offers.count; i++)
        act_for_player(database, row_text(offers.at[i], "room"), row_text(offers.at[i], "player"),
                       EVENT_DECLINE_REMATCH);
}

// A rematch is held to the same rules as a challenge.
static void decline_forbidden_rematch(Database *database, const Entity *entity) {
    const Room *room = entity->state;
    const char *sender = get_player_id(room, get_last_event(room)->seat);
    const char *target = get_player_id(room, get_last_event(room)->seat ^ 1);
    Opponents opponents = load_opponents(database, sender, target);
    if (!check_opponents(&opponents.caller, &opponents.other, opponents.are_separated,
                         get_game_options(room, false), &(DomainError){0}))
        act_for_player(database, entity->id, target, EVENT_DECLINE_REMATCH);
}

static void react_to_results(Database *database, const Entity *entity, const char *event) {
    (void)event;
    const Room *room = entity->state;
    if (!room_has_players(room))
        return;
    GameEnd end;
    bool is_live = !clock_days(room->settings.clock);
    if (is_live && has_just_started(room))
        cancel_other_requests(database, entity);
    for (int seat = 0; seat < 2; seat++) {
        if (is_live && room->settings.kind == ROOM_MATCH && room_game_end(room, &end))
            update_strikes(database, room, seat, &end);
        player_touch(database, get_player_id(room, seat));
    }
    if (get_last_event(room)->type == EVENT_OFFER_REMATCH)
        decline_forbidden_rematch(database, entity);
}

static void erase_results(Database *database, const Entity *entity) {
    const Room *room = entity->state;
    if (!room_has_players(room))
        return;
    EXEC(database, "DELETE FROM playing WHERE room = $1", TEXT(entity->id));
    EXEC(database, "DELETE FROM results WHERE room = $1", TEXT(entity->id));
    EXEC(database, "DELETE FROM rematches WHERE room = $1", TEXT(entity->id));
    for (int seat = 0; seat < 2; seat++)
        player_touch(database, get_player_id(room, seat));
}

static const Kind FOLLOWER = {
    .derive = derive_results, .react = react_to_results, .erase = erase_results};

const Feature RESULTS = {
    .records = {TABLES(&PLAYING, &RESULTS_TABLE, &REMATCHES, &STRIKES), .follows = &ROOM_KIND,
                .follower = &FOLLOWER},
};
