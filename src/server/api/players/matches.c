#include "server/api/players/matches.h"

#include "server/api/players/circles.h"
#include "server/api/rooms/rooms.h"

#include <sodium.h>

enum { MAX_CODE_ATTEMPTS = 8 };

Participant read_participant(Row row) {
    return (Participant){to_player_id(row_text(row, "id")), row_number(row, "bot"),
                         (int)row_number(row, "live_game_count"),
                         (int)row_number(row, "slow_game_count"), row_number(row, "wait_until")};
}

static Participant load_participant(Database *database, const char *id) {
    return read_participant(SELECT_ONE(
        database, "SELECT p.id, p.bot" PARTICIPANT_COLUMNS " FROM players p WHERE p.id = $1",
        TEXT(id)));
}

Opponents load_opponents(Database *database, const char *caller, const char *other) {
    Opponents opponents = {load_participant(database, caller)};
    if (*other) {
        opponents.other = load_participant(database, other);
        opponents.are_separated = players_are_separated(database, caller, other);
    }
    return opponents;
}

void add_retry_header(const Database *database, Request *request, const Participant *caller) {
    if (domain_error_is(&request->error, "left-games"))
        reply_header(request, "Retry-After",
                     number_text(get_penalty_seconds(caller, database->now.at)).text);
}

RoomCode start_game(Database *database, GameOptions game_options, const char *first,
                    const char *second, SideChoice first_side) {
    uint32_t seat = first_side == CHOICE_RANDOM ? randombytes_uniform(2) : first_side;
    SeatOccupant occupants[2];
    occupants[seat] = (SeatOccupant){true, .player = to_player_id(first)};
    occupants[seat ^ 1] = (SeatOccupant){true, .player = to_player_id(second)};
    RoomSettings settings = get_match_settings(game_options);
    RoomRecord record =
        create_room_opening(&settings, occupants, database->now.at, database->now.clock);
    RoomCode code;
    for (int attempt = 0; attempt < MAX_CODE_ATTEMPTS; attempt++) {
        draw_code(code.text, sizeof code.text);
        if (open_room(database, code.text, &record))
            return code;
    }
    database_fail(database, "no room could be created in %d attempts", MAX_CODE_ATTEMPTS);
    return code;
}
