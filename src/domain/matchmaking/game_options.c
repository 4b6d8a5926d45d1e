#include "domain/matchmaking/game_options.h"

enum { FIRST_MOVE_TIMEOUT_SECONDS = 30 };

bool game_options_read(const json_t *body, GameOptions *game_options, DomainError *error) {
    *game_options = (GameOptions){RULES_AMERICAN, {.seconds = 300, .increment = 3}};
    return body_rules(body, &game_options->rules, error) &&
           body_clock(body, &game_options->clock, error) &&
           body_flag(body, "rated", &game_options->rated, error);
}

json_t *game_options_json(GameOptions game_options) {
    return json_pack("{s:s,s:o?,s:b}", "rules", rule_set(game_options.rules)->name, "clock",
                     game_options.clock.seconds ? clock_json(game_options.clock) : NULL, "rated",
                     game_options.rated);
}

GameOptionsText game_options_write(GameOptions game_options) {
    GameOptionsText written = {0};
    json_t *json = game_options_json(game_options);
    json_dumpb(json, written.text, sizeof written.text - 1, JSON_COMPACT);
    json_decref(json);
    return written;
}

GameOptions game_options_parse(const char *stored_text) {
    GameOptions game_options;
    json_t *json = json_loads(stored_text, 0, NULL);
    game_options_read(json, &game_options, &(DomainError){0});
    json_decref(json);
    return game_options;
}

RoomSettings get_match_settings(GameOptions game_options) {
    return (RoomSettings){
        position_start(game_options.rules), game_options.clock, ROOM_MATCH, game_options.rated,
        clock_days(game_options.clock) ? game_options.clock.seconds : FIRST_MOVE_TIMEOUT_SECONDS};
}
