// A tournament as the HTTP API shows it. api/openapi.json describes each shape.
#pragma once

#include "base/json.h"
#include "domain/tournament/teams.h"
#include "domain/tournament/tokens.h"

// Appends what anyone with the id may see besides the settings, as an object's fields without its
// braces. Marks `text` failed if memory runs out.
void view_tournament(Text *text, const Tournament *t, const char *id);

// Returns the sender's role, and for the organiser the tokens to hand out.
json_t *view_sender(const Tournament *t, Sender sender);

// The parts that changes.c shares.
void write_progress(JsonWriter *json, const Tournament *t);
void write_pairing(JsonWriter *json, const Tournament *t, const Pairing *pairing);
void write_team_match(JsonWriter *json, const Tournament *t, const TeamMatch *match);
void write_team_standing(JsonWriter *json, const Tournament *t, const StandingRow *row);
void write_score(JsonWriter *json, const char *key, int64_t hundredths);
void write_place(JsonWriter *json, const char *key, const StandingRow *row);
