#include "domain/tournament/field.h"

#include <stdlib.h>
#include <string.h>

int count_meetings_of(const Field *field, const Contender *first, const Contender *second) {
    return field->met[first->entrant][second->entrant == NOBODY ? first->entrant : second->entrant];
}

bool must_keep_apart(const Tournament *t, int first, int second) {
    const char *team = t->entrants[first].team;
    return t->settings.apart && *team && strcmp(team, t->entrants[second].team) == 0;
}

int get_color_cost(const Contender *seat, int color) {
    int balance = get_min(abs(seat->color_balance + color), 7);
    int streak = seat->color_streak * color > 0 ? get_min(abs(seat->color_streak), 3) : 0;
    bool unfair = streak >= 2 || (seat->color_balance * color >= 2);
    return unfair * UNFAIR_COLOR_COST + 4 * balance * balance + streak * streak;
}

int get_board_color_cost(const Contender *black, const Contender *red) {
    return get_color_cost(black, 1) + get_color_cost(red, -1);
}

void add_board(Draw *draw, int black, int red) {
    draw->boards[draw->count][0] = black;
    draw->boards[draw->count++][1] = red;
}

void add_colored_board(Draw *draw, const Contender *higher, const Contender *lower) {
    int order = get_board_color_cost(higher, lower) - get_board_color_cost(lower, higher);
    if (order < 0 || (order == 0 && draw->count % 2 == 0))
        add_board(draw, higher->entrant, lower->entrant);
    else
        add_board(draw, lower->entrant, higher->entrant);
}

bool match_seats(Field *field, PairCost *cost, DomainError *error) {
    if (field->count % 2)
        field->seats[field->count++] = (Contender){NOBODY, .table_index = field->table_size - 1};
    return find_min_cost_matching(field->count, cost, field, field->partners) ||
           reject_no_memory(error);
}

int move_byes_last(Draw *draw) {
    int byes[TOURNAMENT_MAX_PLAYERS];
    int bye_count = 0;
    int total = draw->count;
    draw->count = 0;
    for (int i = 0; i < total; i++) {
        if (draw->boards[i][1] == NOBODY)
            byes[bye_count++] = draw->boards[i][0];
        else
            add_board(draw, draw->boards[i][0], draw->boards[i][1]);
    }
    for (int i = 0; i < bye_count; i++)
        add_board(draw, byes[i], NOBODY);
    return total - bye_count;
}
