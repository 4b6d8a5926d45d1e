// A rule set's puzzles, in small files: an index, one file a month, and one of practice puzzles
// for each main theme and tier. docs/developers/puzzles.md gives the format.
#pragma once

#include "base/bytes.h"
#include "base/date.h"
#include "base/json.h"
#include "teaching/puzzle/record.h"
#include "teaching/puzzle/theme.h"

#define BANK_INDEX_NAME "puzzles/index.tsv"

// Gives the file data/RULES/PATH, or NULL data. The bytes must last until the next read.
typedef struct {
    void *context;
    Bytes (*read)(void *context, Rules rules, const char *path);
} BankFiles;

typedef struct {
    Rules rules;
    BankFiles files;
    Date first;
    int days;
    int cycle; // other dates wrap round this many days, so adding days changes none of them
    int practice[THEME_COUNT][TIER_COUNT];
} Bank;

typedef struct {
    char text[48];
} BankFileName;

typedef struct {
    char message[160]; // names the file
} BankError;

typedef struct {
    Rules rules;
    Date date;
    Puzzle puzzles[TIER_COUNT];
} PuzzleDay;

// Reads the index. There is nothing to close.
bool bank_open(Rules rules, BankFiles files, Bank *bank, BankError *error);

// Every date has puzzles: this fails only if a file is missing or damaged.
bool bank_day(const Bank *bank, Date date, PuzzleDay *day, BankError *error);

// Both steps at once, from files that need no context, such as those of embedded_file.
bool puzzle_day_find(Bytes (*file)(Rules rules, const char *path), Rules rules, Date date,
                     PuzzleDay *day, BankError *error);

// Fills bank->practice[theme][tier] puzzles.
bool bank_practice(const Bank *bank, Theme theme, Tier tier, Puzzle *puzzles, BankError *error);

// Finds a puzzle by a daily id such as "thai-2027-01-01-easy", whose rule set may be left out, or
// by a practice name such as "fork-easy-12". Returns false if the bank of `rules` has no such
// puzzle.
bool puzzle_find_by_id(Bytes (*file)(Rules rules, const char *path), Rules rules, const char *id,
                       Puzzle *puzzle);

// A theme with fewer practice puzzles than this is not offered: they would soon come round again.
enum { MIN_OFFERED_PUZZLES = 30 };

bool bank_offers(const Bank *bank, Theme theme);

// The date in the bank whose puzzles this date has.
Date bank_source_date(const Bank *bank, Date date);

BankFileName bank_month_name(Date source_date);
BankFileName bank_practice_name(Theme theme, Tier tier);

// The JSON is the same for the command line, the server and the page.
// Into an open object: "tier", "fen", "solution" and "themes".
void puzzle_write_fields(JsonWriter *json, const Puzzle *puzzle);

// Into an open object: "id" and "date", then the same.
void puzzle_write_daily_fields(JsonWriter *json, const PuzzleDay *day, Tier tier);

// {"date", "rules", "puzzles": [easy, medium, hard]}
void puzzle_day_write_json(JsonWriter *json, const PuzzleDay *day);

void moves_write_json(JsonWriter *json, const char *key, Rules rules, const Move *moves, int count);
