// A tournament without a server. JSON is written with single quotes.
#pragma once

#include "base/random.h"
#include "domain/tournament/decide.h"
#include "domain/tournament/view.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define ORGANISER "the-organiser's-token"

typedef struct {
    Tournament t;
    CommandContext now;
    DomainError error;  // of the last rejection
    const char *bearer; // of the commands that follow
    const char *key;
} TournamentFixture;

// The settings are fields with no braces. Players are P1, P2..., dealt in turn to so many teams.
void fixture_open(TournamentFixture *fixture, int players, int teams, const char *settings);

// Each gives "" if the command was accepted or was a repeat, and otherwise the rejection's code.
const char *fixture_command(TournamentFixture *fixture, const TournamentCommand *command);
__attribute__((format(printf, 2, 3))) const char *fixture_send(TournamentFixture *fixture,
                                                               const char *format, ...);

#define ACCEPTED(fixture, ...) assert_string_equal(fixture_send(fixture, __VA_ARGS__), "")
#define REJECTED(fixture, code, ...) assert_string_equal(fixture_send(fixture, __VA_ARGS__), code)
#define PAIR(fixture) ACCEPTED(fixture, "{'type':'pair'}")

// Adds one game's result to the pairing's.
void fixture_enter(TournamentFixture *fixture, const Pairing *pairing, GameResult result);

// Finishes every pairing: at random, or with no Random, in favor of the higher seed.
void fixture_play(TournamentFixture *fixture, Random *random);

// The latest round, as "1-3 4-2 5". And the standings, as "1:p2=2.5 2:p1=1". Valid until the next
// call.
const char *fixture_boards(const TournamentFixture *fixture);
const char *fixture_standings(const TournamentFixture *fixture);
