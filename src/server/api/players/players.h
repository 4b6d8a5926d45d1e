// The player entity, and authentication by a player's token.
#pragma once

#include "server/api/players/me.h"
#include "server/http/router.h"

// Its state is a Profile, and its request a ProfileRequest.
extern const Kind PLAYER_KIND;

// A table whose rows are deleted with the player in their column "player".
#define OF_PLAYER .owner = &PLAYER_KIND, .owner_column = "player"

// The token may be NULL.
HashText hash_text(const char *token);

Caller caller_of(Database *database, const char *token);

// The same, with more columns. $1 is the token's hash, and 0 is CREDENTIAL_DEVICE.
#define CALLER_QUERY(more)                                                                         \
    "SELECT p.id, p.bot, p.banned" more                                                            \
    " FROM credentials c JOIN players p ON p.id = c.player WHERE c.hash = $1 AND c.kind = 0"
void read_caller(Row row, Caller *caller);

// Replies 401 if the caller is no player, and 403 if they are banned.
bool admit_caller(Request *request);
bool reject_banned(Request *request);

// The bearer token must be a player's. Nothing is cached, so a device that is signed out stops at
// once on every server.
extern const RouteRole ANY_PLAYER, PLAYER_EVEN_IF_BANNED;

// Admits everyone, and fills request->caller if the bearer token is a player's.
extern const RouteRole OPTIONAL_PLAYER;

// The same as a READ step, for a route that needs the caller only sometimes.
void identify_caller(Database *database, Request *request);

// Replies 404 and returns false unless there is such a player.
bool find_player(Database *database, Request *request, const char *text, PlayerId *id);

// Fills all but the last byte with random letters of the alphabet of room codes.
void draw_code(char *text, size_t size);

// Sends the player's streams their state again, on every server.
void player_touch(Database *database, const char *id);

// Does nothing if the room rejects.
void act_for_player(Database *database, const char *room, const char *player, EventType action);

// Notifies the caller's streams, and replies with their /me.
void reply_changed_me(Database *database, Request *request);

// The token of a bot that the host offers. Every server of one database gets the same.
Token host_bot_token(const char *secret, int level);
