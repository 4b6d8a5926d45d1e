#include "domain/tournament/tournament.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *duplicate(const void *items, size_t size) {
    void *copy = malloc(size + 1);
    return copy && size ? memcpy(copy, items, size) : copy;
}

bool tournament_copy(const Tournament *t, Tournament *copy) {
    *copy = *t;
    json_incref(copy->log);
    copy->entrants = duplicate(t->entrants, t->entrant_count * sizeof *t->entrants);
    copy->pairings = duplicate(t->pairings, t->pairing_count * sizeof *t->pairings);
    copy->matches = duplicate(t->matches, t->match_count * sizeof *t->matches);
    copy->skips = duplicate(t->skips, t->skip_count * sizeof *t->skips);
    return copy->entrants && copy->pairings && copy->matches && copy->skips;
}

void tournament_free(Tournament *t) {
    json_decref(t->log);
    free(t->entrants);
    free(t->pairings);
    free(t->matches);
    free(t->skips);
    *t = (Tournament){0};
}

bool tournament_replay_game(const Tournament *t, const char *opening, const char *moves,
                            Game *game) {
    Position start = position_start(t->settings.rules);
    NotationError error;
    *game = (Game){0};
    return game_init(game, &start) && game_play_record(game, opening ? opening : "", &error) &&
           game_play_record(game, moves, &error);
}

EntrantId format_entrant_id(int entrant) {
    EntrantId id;
    (void)snprintf(id.text, sizeof id.text, "p%d", entrant + 1);
    return id;
}

json_t *entrant_to_json(int entrant) {
    return entrant == NOBODY ? json_null() : json_string(format_entrant_id(entrant).text);
}

int parse_entrant_id(const Tournament *t, const char *id) {
    if (!id || id[0] != 'p' || id[1] < '1' || id[1] > '9')
        return NOBODY;
    char *end = NULL;
    long number = strtol(id + 1, &end, 10);
    return !*end && number <= t->entrant_count ? (int)number - 1 : NOBODY;
}

int find_entrant(const Tournament *t, const char *id) {
    int entrant = parse_entrant_id(t, id);
    return entrant != NOBODY && t->entrants[entrant].removed ? NOBODY : entrant;
}

Pairing *find_pairing(const Tournament *t, const Round *round, int entrant) {
    for (int i = round->first; i < round->first + round->count; i++)
        if (t->pairings[i].players[0] == entrant || t->pairings[i].players[1] == entrant)
            return &t->pairings[i];
    return NULL;
}

bool was_paired(const Tournament *t, int entrant) {
    return find_pairing(t, &(Round){.count = t->pairing_count}, entrant) != NULL;
}
