#include "protocols/match/player.h"

#include "engine/search/levels.h"
#include "game/rules/movegen.h"
#include "platform/assets/assets.h"
#include "platform/os/clock.h"
#include "protocols/hub/protocol.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <string.h>

// Loading tables can take an engine far longer than a move does.
enum { START_UP_MS = 60000 };

// Sends `text` and frees it. An engine that has exited is detected when it does not reply.
static void send_text(Player *player, Text *text) {
    process_send(&player->process, text_string(text));
    text_free(text);
}

static bool receive_line(Player *player, int64_t deadline_ms, HubLine *line, Text *error) {
    const char *cause = NULL;
    char *text;
    do {
        text = process_receive(&player->process, deadline_ms, &cause);
    } while (text && !hub_line_parse(text, line));
    if (!text) {
        text_append(error, cause);
        return false;
    }
    if (hub_line_is(line, "error")) {
        const char *message = hub_value(line, "message");
        text_format(error, "reported an error: %s", message ? message : "no message");
        return false;
    }
    return true;
}

static bool wait_for_reply(Player *player, const char *command, Text *error) {
    int64_t deadline = clock_steady_ms() + START_UP_MS;
    HubLine line;
    while (receive_line(player, deadline, &line, error)) {
        if (hub_line_is(&line, command)) {
            return true;
        }
    }
    return false;
}

static bool lists_word(char *list, const char *word) {
    while (list) {
        if (strcmp(strsep(&list, " "), word) == 0) {
            return true;
        }
    }
    return false;
}

// Appends the set-param line for one parameter that the engine declares, if we have a value for it.
static bool answer_parameter(const Player *player, const HubLine *line, bool *declared,
                             Text *answers, Text *error) {
    const char *name = hub_value(line, "name");
    const char *value = NULL;
    for (int i = 0; name && i < player->settings->parameter_count; i++) {
        if (strcmp(player->settings->parameters[i].name, name) == 0) {
            declared[i] = true;
            value = player->settings->parameters[i].value;
        }
    }
    if (!value && name && strcmp(name, "variant") == 0) {
        value = rule_set(player->rules)->hub_variant;
        if (!lists_word(hub_value(line, "values"), value)) {
            text_format(error, "does not play the variant %s", value);
            return false;
        }
    }
    if (value) {
        const char *quote = !*value || strpbrk(value, " \t=") ? "\"" : "";
        text_format(answers, "set-param name=%s value=%s%s%s\n", name, quote, value, quote);
    }
    return true;
}

// Engines ignore parameters that they lack, so a misspelled one has to be caught here.
static bool read_parameters(Player *player, Text *answers, Text *error) {
    bool declared[MAX_SETTINGS] = {0};
    int64_t deadline = clock_steady_ms() + START_UP_MS;
    HubLine line;
    do {
        if (!receive_line(player, deadline, &line, error) ||
            (hub_line_is(&line, "param") &&
             !answer_parameter(player, &line, declared, answers, error))) {
            return false;
        }
    } while (!hub_line_is(&line, "wait"));
    for (int i = 0; i < player->settings->parameter_count; i++) {
        if (!declared[i]) {
            text_format(error, "has no parameter '%s'", player->settings->parameters[i].name);
            return false;
        }
    }
    return true;
}

static bool start(Player *player, Text *error) {
    if (!process_start(&player->process, player->settings->command)) {
        text_format(error, "could not be started: %s", strerror(errno));
        return false;
    }
    process_send(&player->process, "hub\n");
    Text answers = {0};
    if (!read_parameters(player, &answers, error)) {
        text_free(&answers);
        return false;
    }
    text_append(&answers, "init\n");
    send_text(player, &answers);
    return wait_for_reply(player, "ready", error);
}

static bool hub_player_begin_game(Player *player, Text *error) {
    if (!player->process.id && !start(player, error)) {
        return false;
    }
    process_send(&player->process, "new-game\nping\n");
    bool ready = wait_for_reply(player, "pong", error);
    player->process_cpu_before_us = process_cpu_us(&player->process);
    return ready;
}

// Only the moves since the last capture or man move matter to repetition and the no-progress rule.
static void request_move(Player *player, const Game *game) {
    int quiet = game_position(game)->quiet_plies;
    int first = game->plies > quiet ? game->plies - quiet : 0;
    Text text = {0};
    text_format(&text, "pos pos=%s", hub_position_write(&game->positions[first]).text);
    for (int ply = first; ply < game->plies; ply++) {
        text_format(&text, "%s%s%s", ply == first ? " moves=\"" : " ",
                    hub_move_write(player->rules, game->moves[ply]).text,
                    ply == game->plies - 1 ? "\"" : "");
    }
    Limit limit = player->settings->limit;
    if (limit.kind == LIMIT_TIME) {
        text_format(&text, "\nlevel move-time=%.3f", (double)limit.amount / 1000);
    } else {
        text_format(&text, "\nlevel %s=%" PRId64, LIMIT_NAMES[limit.kind], limit.amount);
    }
    text_append(&text, "\ngo think\n");
    send_text(player, &text);
}

static void parse_info(const HubLine *line, Choice *choice) {
    double number;
    if (hub_number(hub_value(line, "score"), -1e6, 1e6, &number)) {
        choice->scored = true;
        choice->score = (int)lround(number * SCORE_MAN);
    }
    if (hub_number(hub_value(line, "nodes"), 0, 1e15, &number)) {
        choice->nodes = (uint64_t)number;
    }
}

static bool read_choice(Player *player, const Game *game, Choice *choice, Text *error) {
    Limit limit = player->settings->limit;
    int64_t deadline =
        clock_steady_ms() + player->timeout_ms + (limit.kind == LIMIT_TIME ? limit.amount : 0);
    HubLine line;
    do {
        if (!receive_line(player, deadline, &line, error)) {
            return false;
        }
        if (hub_line_is(&line, "info")) {
            parse_info(&line, choice);
        }
    } while (!hub_line_is(&line, "done"));
    const char *text = hub_value(&line, "move");
    choice->move = text ? hub_move_read(game_position(game), text) : NO_MOVE;
    if (choice->move == NO_MOVE) {
        text_format(error, "played the illegal move '%.40s'", text ? text : "");
    }
    return choice->move != NO_MOVE;
}

static void hub_player_end(Player *player) {
    if (player->process.id) {
        process_send(&player->process, "quit\n");
        process_end(&player->process);
    }
}

static bool hub_player_choose(Player *player, const Game *game, Choice *choice, Text *error) {
    request_move(player, game);
    if (!read_choice(player, game, choice, error)) {
        hub_player_end(player);
        return false;
    }
    int64_t used = process_cpu_us(&player->process) - player->process_cpu_before_us;
    player->cpu_us = used > player->cpu_us ? used : player->cpu_us;
    return true;
}

static int count_material(const Position *position, Side side) {
    return 2 * count_squares(position->pieces[side]) +
           count_squares(position_kings(position, side));
}

// For the side that has just moved.
static int material_after_reply(const Position *position) {
    Side side = opponent(position->turn);
    MoveList replies;
    distinct_moves(position, &replies);
    int worst = INT_MAX;
    for (int i = 0; i < replies.count; i++) {
        Position next = position_after(position, replies.moves[i]);
        int balance = count_material(&next, side) - count_material(&next, opponent(side));
        worst = balance < worst ? balance : worst;
    }
    return worst;
}

Move material_move(const Position *position, Random *random) {
    MoveList moves;
    distinct_moves(position, &moves);
    Move chosen = NO_MOVE;
    int best = INT_MIN;
    uint32_t ties = 0;
    for (int i = 0; i < moves.count; i++) {
        Position next = position_after(position, moves.moves[i]);
        int balance = material_after_reply(&next);
        if (balance > best) {
            best = balance;
            ties = 0;
        }
        if (balance == best && random_below(random, ++ties) == 0) {
            chosen = moves.moves[i];
        }
    }
    return chosen;
}

static Move choose_builtin_move(Player *player, const Game *game) {
    if (player->settings->kind == PLAYER_LEVEL) {
        Host host = {0};
        return level_move(player->engine, embedded_engine_data(player->rules), game_history(game),
                          player->settings->level, random_next(&player->random), &host);
    }
    if (player->settings->kind == PLAYER_MATERIAL) {
        return material_move(game_position(game), &player->random);
    }
    MoveList moves;
    distinct_moves(game_position(game), &moves);
    return moves.moves[random_below(&player->random, (uint32_t)moves.count)];
}

bool player_begin_game(Player *player, uint64_t seed, Text *error) {
    player->random = (Random){seed};
    player->cpu_us = 0;
    if (player->settings->kind == PLAYER_HUB) {
        return hub_player_begin_game(player, error);
    }
    if (player->settings->kind == PLAYER_LEVEL && !player->engine) {
        player->engine = engine_create(LEVEL_HASH_BYTES);
        if (!player->engine) {
            text_append(error, "has no memory for its hash table");
            return false;
        }
    }
    return true;
}

bool player_choose(Player *player, const Game *game, Choice *choice, Text *error) {
    *choice = (Choice){0};
    if (player->settings->kind == PLAYER_HUB) {
        return hub_player_choose(player, game, choice, error);
    }
    int64_t before = thread_cpu_us();
    choice->move = choose_builtin_move(player, game);
    player->cpu_us += thread_cpu_us() - before;
    return true;
}

void player_free(Player *player) {
    hub_player_end(player);
    if (player->engine) {
        engine_destroy(player->engine);
    }
}
