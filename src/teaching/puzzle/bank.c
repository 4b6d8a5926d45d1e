#include "teaching/puzzle/bank.h"
#include "game/notation/notation.h"

#include <stdio.h>
#include <string.h>

enum { MAX_DAYS = 100000, MAX_PUZZLES_PER_FILE = 10000 };

BankFileName bank_month_name(Date source_date) {
    BankFileName name;
    (void)snprintf(name.text, sizeof name.text, "puzzles/%.7s.tsv", date_write(source_date).text);
    return name;
}

BankFileName bank_practice_name(Theme theme, Tier tier) {
    BankFileName name;
    (void)snprintf(name.text, sizeof name.text, "puzzles/%s-%s.tsv", theme_name(theme),
                   tier_name(tier));
    return name;
}

static const char *open_file(const Bank *bank, const char *name, RowReader *reader) {
    Bytes file = bank->files.read(bank->files.context, bank->rules, name);
    *reader = (RowReader){file.data, file.size};
    return file.data ? rows_open(reader) : "it is missing";
}

static bool report_error(const Bank *bank, const char *name, const char *cause, BankError *error) {
    if (cause) {
        (void)snprintf(error->message, sizeof error->message, "cannot read %s/%s: %s",
                       rule_set(bank->rules)->name, name, cause);
    }
    return !cause;
}

static bool read_index_row(const TsvRow *row, Bank *bank) {
    if (row->count != 4) {
        return false;
    }
    if (strcmp(row->fields[0], "days") == 0) {
        Message error;
        return date_read(row->fields[1], &bank->first, &error) &&
               parse_field_number(row->fields[2], &bank->days) &&
               parse_field_number(row->fields[3], &bank->cycle);
    }
    Theme theme;
    Tier tier;
    return strcmp(row->fields[0], "practice") == 0 && theme_from_name(row->fields[1], &theme) &&
           tier_from_name(row->fields[2], &tier) &&
           parse_field_number(row->fields[3], &bank->practice[theme][tier]) &&
           bank->practice[theme][tier] <= MAX_PUZZLES_PER_FILE;
}

static const char *read_index(Bank *bank) {
    RowReader reader;
    const char *error = open_file(bank, BANK_INDEX_NAME, &reader);
    if (error) {
        return error;
    }
    for (TsvRow row; rows_next(&reader, &row);) {
        if (!read_index_row(&row, bank)) {
            return "a row is damaged";
        }
    }
    bool counted = bank->cycle > 0 && bank->cycle <= bank->days && bank->days <= MAX_DAYS;
    return counted ? NULL : "its count of days is wrong";
}

bool bank_open(Rules rules, BankFiles files, Bank *bank, BankError *error) {
    *bank = (Bank){.rules = rules, .files = files};
    return report_error(bank, BANK_INDEX_NAME, read_index(bank), error);
}

bool bank_offers(const Bank *bank, Theme theme) {
    const int *counts = bank->practice[theme];
    return counts[TIER_EASY] + counts[TIER_MEDIUM] + counts[TIER_HARD] >= MIN_OFFERED_PUZZLES;
}

Date bank_source_date(const Bank *bank, Date date) {
    int offset = date - bank->first;
    if (offset >= 0 && offset < bank->days) {
        return date;
    }
    return bank->first + (offset % bank->cycle + bank->cycle) % bank->cycle;
}

static const char *read_day(const Bank *bank, Date source_date, Puzzle *puzzles) {
    RowReader reader;
    const char *error = open_file(bank, bank_month_name(source_date).text, &reader);
    DateText key = date_write(source_date);
    int found = 0;
    for (TsvRow row; !error && found < TIER_COUNT;) {
        if (!rows_next(&reader, &row)) {
            return "a day is incomplete";
        }
        if (row.count > 0 && strcmp(row.fields[0], key.text) == 0) {
            error = record_read(bank->rules, &row, &puzzles[found]);
            if (!error && puzzles[found].tier != (Tier)found) {
                return "a day's tiers are out of order";
            }
            found++;
        }
    }
    return error;
}

bool bank_day(const Bank *bank, Date date, PuzzleDay *day, BankError *error) {
    Date source_date = bank_source_date(bank, date);
    *day = (PuzzleDay){.rules = bank->rules, .date = date};
    return report_error(bank, bank_month_name(source_date).text,
                        read_day(bank, source_date, day->puzzles), error);
}

static Bytes read_plain_file(void *context, Rules rules, const char *path) {
    Bytes (**file)(Rules, const char *) = context;
    return (*file)(rules, path);
}

bool puzzle_day_find(Bytes (*file)(Rules rules, const char *path), Rules rules, Date date,
                     PuzzleDay *day, BankError *error) {
    Bank bank;
    return bank_open(rules, (BankFiles){&file, read_plain_file}, &bank, error) &&
           bank_day(&bank, date, day, error);
}

bool bank_practice(const Bank *bank, Theme theme, Tier tier, Puzzle *puzzles, BankError *error) {
    int count = bank->practice[theme][tier];
    BankFileName name = bank_practice_name(theme, tier);
    RowReader reader;
    const char *cause = count > 0 ? open_file(bank, name.text, &reader) : NULL;
    for (int index = 0; index < count && !cause; index++) {
        TsvRow row;
        cause = rows_next(&reader, &row) ? record_read(bank->rules, &row, &puzzles[index])
                                         : "it is cut short";
    }
    return report_error(bank, name.text, cause, error);
}

static bool find_practice(const Bank *bank, Theme theme, Tier tier, const char *number,
                          Puzzle *puzzle) {
    RowReader reader;
    if (open_file(bank, bank_practice_name(theme, tier).text, &reader)) {
        return false;
    }
    for (TsvRow row; rows_next(&reader, &row);) {
        if (row.count > 0 && strcmp(row.fields[0], number) == 0) {
            return !record_read(bank->rules, &row, puzzle);
        }
    }
    return false;
}

// Cuts `text` at its last hyphen, and returns the part after it, or "" if there is none.
static const char *pop_suffix(char *text) {
    char *hyphen = strrchr(text, '-');
    if (!hyphen) {
        return "";
    }
    *hyphen = '\0';
    return hyphen + 1;
}

bool puzzle_find_by_id(Bytes (*file)(Rules rules, const char *path), Rules rules, const char *id,
                       Puzzle *puzzle) {
    size_t length = strlen(rule_set(rules)->name);
    id += strncmp(id, rule_set(rules)->name, length) == 0 && id[length] == '-' ? length + 1 : 0;
    char name[48];
    Bank bank;
    BankError error;
    if (snprintf(name, sizeof name, "%s", id) >= (int)sizeof name ||
        !bank_open(rules, (BankFiles){&file, read_plain_file}, &bank, &error)) {
        return false;
    }
    const char *suffix = pop_suffix(name);
    Tier tier;
    if (!tier_from_name(suffix, &tier)) {
        Theme theme;
        return tier_from_name(pop_suffix(name), &tier) && theme_from_name(name, &theme) &&
               find_practice(&bank, theme, tier, suffix, puzzle);
    }
    Date date;
    PuzzleDay day;
    if (!date_read(name, &date, &(Message){0}) || !bank_day(&bank, date, &day, &error)) {
        return false;
    }
    *puzzle = day.puzzles[tier];
    return true;
}

void moves_write_json(JsonWriter *json, const char *key, Rules rules, const Move *moves,
                      int count) {
    json_open_array(json, key);
    for (int index = 0; index < count; index++) {
        json_write_string(json, NULL, move_write(rules, moves[index]).text);
    }
    json_close_array(json);
}

void puzzle_write_fields(JsonWriter *json, const Puzzle *puzzle) {
    json_write_string(json, "tier", tier_name(puzzle->tier));
    json_write_string(json, "fen", fen_write(&puzzle->start).text);
    moves_write_json(json, "solution", (Rules)puzzle->start.rules, puzzle->solution, puzzle->plies);
    json_open_array(json, "themes");
    for (ThemeSet left = puzzle->themes; left; left &= left - 1) {
        json_write_string(json, NULL, theme_name(main_theme(left)));
    }
    json_close_array(json);
}

void puzzle_write_daily_fields(JsonWriter *json, const PuzzleDay *day, Tier tier) {
    DateText date = date_write(day->date);
    char id[64];
    (void)snprintf(id, sizeof id, "%s-%s-%s", rule_set(day->rules)->name, date.text,
                   tier_name(tier));
    json_write_string(json, "id", id);
    json_write_string(json, "date", date.text);
    puzzle_write_fields(json, &day->puzzles[tier]);
}

void puzzle_day_write_json(JsonWriter *json, const PuzzleDay *day) {
    json_open_object(json, NULL);
    json_write_string(json, "date", date_write(day->date).text);
    json_write_string(json, "rules", rule_set(day->rules)->name);
    json_open_array(json, "puzzles");
    for (int tier = 0; tier < TIER_COUNT; tier++) {
        json_open_object(json, NULL);
        puzzle_write_daily_fields(json, day, (Tier)tier);
        json_close_object(json);
    }
    json_close_array(json);
    json_close_object(json);
}
