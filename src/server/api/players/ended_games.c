// Games that ended, or got a rematch offer, while a player did not have the room open. They stay in
// the player's `ended` list until a page has shown them.
#include "domain/matchmaking/game_options.h"
#include "server/api/players/players.h"
#include "server/api/rooms/rooms.h"

#include <string.h>

static const Table UNSEEN_ENDINGS = {
    "unseen_endings",
    .since = 3,
    OF_PLAYER,
    .columns = "player text, room text, opponent text, terms text, rules int, outcome text,"
               " rematch int, updated int",
    .key = "player, room",
    .indexes = LIST("room")};

static const char *get_outcome(const Room *room, int seat) {
    if (!room->result)
        return "called-off";
    if (room->result == RESULT_DRAW)
        return "draw";
    return room->result == win_for(room_side(room, seat)) ? "won" : "lost";
}

static void insert_unless_present(Database *database, const Entity *entity, int seat) {
    const Room *room = entity->state;
    GameOptions game_options = {(Rules)room->settings.start.rules, room->settings.clock,
                                room->settings.rated};
    SqlValue player = TEXT(room->seats[seat].occupant.player.text);
    EXEC(database, "DELETE FROM unseen_endings WHERE player = $1 AND updated < $2", player,
         NUMBER(database->now.at - UNSEEN_ENDING_LIFETIME_MS));
    EXEC(database,
         "INSERT INTO unseen_endings"
         " (player, room, opponent, terms, rules, outcome, rematch, updated)"
         " SELECT id, $2, $3, $4, $5, $6, $7, $8 FROM players WHERE id = $1 AND bot = 0"
         " AND NOT " IS_SEAT_CONNECTED(
             "$2", "$9") " ON CONFLICT (player, room)"
                         " DO UPDATE SET outcome = $6, rematch = $7, updated = $8",
         player, TEXT(entity->id), TEXT(room->seats[seat ^ 1].occupant.player.text),
         TEXT(game_options_write(game_options).text), NUMBER(game_options.rules),
         TEXT(get_outcome(room, seat)), NUMBER(room->offers[OFFER_REMATCH].seq != 0),
         NUMBER(database->now.at), NUMBER(seat));
}

static void delete_for_room(Database *database, const Entity *entity) {
    EXEC(database, "DELETE FROM unseen_endings WHERE room = $1", TEXT(entity->id));
}

static void react_to_room(Database *database, const Entity *entity, const char *event_text) {
    (void)event_text;
    const Room *room = entity->state;
    const RoomEvent *event = &room->events[room->seq - 1];
    if (room->settings.kind != ROOM_MATCH)
        return;
    if (event->type == EVENT_ACCEPT_REMATCH)
        delete_for_room(database, entity);
    if (event->type == EVENT_DECLINE_REMATCH)
        EXEC(database, "UPDATE unseen_endings SET rematch = 0 WHERE room = $1", TEXT(entity->id));
    if (!event->ending && event->type != EVENT_OFFER_REMATCH)
        return;
    for (int seat = 0; seat < 2; seat++)
        if (seat != event->seat || event->type == EVENT_TIMEOUT)
            insert_unless_present(database, entity, seat);
}

static void dismiss_ending(Database *database, Request *request) {
    RoomCode code;
    if (code_read(request->params[0], strlen(request->params[0]), &code))
        EXEC(database, "DELETE FROM unseen_endings WHERE player = $1 AND room = $2",
             TEXT(request->caller.id.text), TEXT(code.text));
    reply_changed_me(database, request);
}

const Feature ENDED_GAMES = {
    .records = {TABLES(&UNSEEN_ENDINGS), .follows = &ROOM_KIND,
                .follower = &(const Kind){.react = react_to_room, .erase = delete_for_room}},
    .routes = ROUTES({"DELETE /api/v1/me/ended/*", &ANY_PLAYER, {WRITE(dismiss_ending)}}),
};
