#include "server/api/classes/classes.h"

#define OF_CLASS .since = 3, .owner = &CLASS_KIND, .owner_column = "class"

// `token` and `invitation` are hashes. `activity` is the id of the live question or race.
static const Table CLASS_ROWS = {
    "classes",
    .since = 3,
    .owner = &CLASS_KIND,
    .owner_column = "id",
    .columns = "id text, title text, rules text, token text, strangers int, invitation text,"
               " invited int, activity text, revision int, created int",
    .key = "id",
    .indexes = LIST("token", "invitation")};

static const Table TEACHERS = {"class_teachers", OF_CLASS,
                               .columns = "class text, player text, created int",
                               .key = "class, player", .indexes = LIST("player")};

// `id` is that of the player who was created for the pupil. `player` differs from it once the pupil
// has joined as a player of their own. `code` is stored in clear, since cards are printed again.
static const Table PUPILS = {
    "pupils", OF_CLASS,
    .columns = "id text, class text, player text, name text, code text, signed_in int,"
               " ordinal int, rating int, rated_tries int",
    .key = "id", .indexes = LIST("class, ordinal", "player", "code")};

// A live question or a race is an assignment too, with another `kind` than "homework". `version`
// counts the changes to `items`. Unless `everyone` is 1, it is for the pupils that have a row in
// assignment_results.
static const Table ASSIGNMENTS = {
    "assignments", OF_CLASS,
    .columns = "class text, id text, kind text, title text, opens text, due text, everyone int,"
               " item_count int, adaptive int, themes text, version int, revealed int, ends int,"
               " created int, items text",
    .key = "class, id"};

// The sum of a pupil's attempts at an assignment, written in the transaction of each attempt.
static const Table RESULTS = {
    "assignment_results", OF_CLASS,
    .columns = "class text, assignment text, pupil text, band int, marks text, attempts int,"
               " updated int",
    .key = "class, assignment, pupil", .indexes = LIST("pupil")};

static const Table ATTEMPTS = {
    "attempts", OF_CLASS,
    .columns = "pupil text, id text, class text, assignment text, item int, live int, outcome text,"
               " hints int, fen text, moves text, choice_fen text, choice text, created int",
    .key = "pupil, id", .indexes = LIST("class, assignment", "pupil, created")};

static const Table ATTENDANCE = {"attendance", OF_CLASS,
                                 .columns = "class text, date text, pupil text",
                                 .key = "class, date, pupil", .indexes = LIST("pupil")};

// `red` is empty for a bye, and `room` for a game on a real board. `result` is a Result's name.
static const Table GAMES_OF_CLASS = {
    "class_games", OF_CLASS,
    .columns = "class text, date text, round int, board int, black text, red text, result text,"
               " room text",
    .key = "class, date, round, board", .indexes = LIST("room")};

// `token` is the organiser's, so that every teacher of the class can run the tournament.
static const Table TOURNAMENTS_OF_CLASS = {
    "class_tournaments", OF_CLASS,
    .columns = "class text, tournament text, title text, token text, created int",
    .key = "tournament", .indexes = LIST("class")};

static const Table ENTRANTS = {
    "class_entrants", OF_CLASS,
    .columns = "class text, tournament text, entrant int, pupil text, wins int, draws int,"
               " losses int",
    .key = "tournament, entrant", .indexes = LIST("class", "pupil")};

// The replies to recent actions, by the hash of their Idempotency-Key.
static const Table REPLIES = {"class_replies", OF_CLASS,
                              .columns = "class text, request text, reply text, created int",
                              .key = "class, request"};

const Table *const CLASS_TABLES[] = {
    &CLASS_ROWS, &TEACHERS,       &PUPILS,   &ASSIGNMENTS,          &RESULTS, &ATTEMPTS,
    &ATTENDANCE, &GAMES_OF_CLASS, &ENTRANTS, &TOURNAMENTS_OF_CLASS, &REPLIES, NULL};
