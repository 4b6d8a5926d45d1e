#include "server/http/errors.h"

const ErrorMapping PLAYER_ERRORS[] = {
    {"bad-request.challenge-side", 400, "\"side\" must be black, red or random"},
    {"bad-request.open-challenge", 400, "an open challenge has no \"to\""},
    {"challenge-taken", 409, "that challenge is already answered, or is for another player"},
    {"left-games", 429, "you have left several games: wait {seconds} seconds"},
    {"not-available", 409, "that player cannot play you now"},
    {"own-challenge", 409, "you cannot play yourself"},
    {"playing", 409, "finish your game first"},
    {"too-many.challenges", 409, "a player may have {max} challenges waiting"},
    {"too-many.slow-games", 409, "a player may have {max} slow games"},
    {"no-player", 404, "there is no player with that id"},
    {"too-many.nicknames", 409, "a player may draw {max} nicknames"},
    {"unavailable.id-taken", 503, "that id is taken; try again"},
    {0},
};
