// The bot is stateless: whenever a stream signals a change, it reads the current state and acts on
// that. A lost reply, a restart of either side or a second instance is therefore harmless.
#include "protocols/bot/bot.h"

#include "game/notation/notation.h"
#include "platform/os/clock.h"
#include "protocols/bot/remote.h"
#include "protocols/match/player.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>

enum {
    MAX_GAMES = 8,
    MAX_ROOM_SLOTS = 32, // games in play, and finished ones that may get a rematch offer
    RETRY_MS = 1000,
    LINGER_MS = 60000,
    CPU_SAVED_MS = 10000, // idle time that may be spent in one burst
    ENGINE_TIMEOUT_MS = 5000,
    MOVES_TO_PLAN_FOR = 30,
    DRAW_QUIET_PLIES = 20,
    // The server sends a heartbeat at least every 10 s, and every 3.1 s while a clock runs.
    IDLE_TIMEOUT_MS = 12000,
    RUNNING_CLOCK_TIMEOUT_MS = 4500,
};

typedef struct {
    char room[16]; // empty if the slot is free
    EventStream stream;
    int64_t finished_ms; // 0 while the game is in play
    bool clock_runs;
} RoomSlot;

typedef struct {
    const BotOptions *options;
    Remote remote;
    EventStream account_stream;
    PlayerSettings settings;
    Player players[RULES_COUNT];
    RoomSlot slots[MAX_ROOM_SLOTS];
    int64_t throttled_until_ms; // no search starts before this time
} Bot;

static volatile sig_atomic_t stopping;

static void request_stop(int signal_number) {
    stopping = signal_number;
}

static const char *get_text(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static bool has_text(const json_t *object, const char *key, const char *text) {
    return strcmp(get_text(object, key), text) == 0;
}

static json_int_t get_number(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

static void print_engine_error(Text *error) {
    if (error->length)
        (void)fprintf(stderr, "makhos bot: the engine %s\n", text_string(error));
    text_free(error);
}

// Returns NULL if the engine cannot play the rules in `game_options`, a room or a challenge.
static Player *get_player(Bot *bot, const json_t *game_options) {
    Rules rules;
    if (!rules_from_name(get_text(game_options, "rules"), &rules))
        return NULL;
    Player *player = &bot->players[rules];
    Text error = {0};
    if (player->engine || player->process.id || player_begin_game(player, clock_seed(), &error))
        return player;
    print_engine_error(&error);
    player_free(player);
    return NULL;
}

static bool read_game(const json_t *room, Rules rules, Game *game) {
    Position start;
    NotationError error;
    bool read = fen_read(rules, get_text(room, "start"), &start, &error) && game_init(game, &start);
    const json_t *moves = json_object_get(room, "moves");
    for (size_t i = 0; read && i < json_array_size(moves); i++) {
        const char *text = json_string_value(json_array_get(moves, i));
        Move move = NO_MOVE;
        read = text && move_read(game_position(game), text, &move, &error) && game_play(game, move);
    }
    return read;
}

static int64_t get_move_time_ms(const Bot *bot, const json_t *room) {
    const json_t *clock = json_object_get(room, "clock");
    int64_t max = bot->options->player.limit.amount;
    int64_t share = get_number(clock, get_text(room, "you")) / MOVES_TO_PLAN_FOR;
    return json_is_object(clock) && share < max ? share + 1 : max;
}

// Postpones the next search in proportion to CPU time used, which enforces `cpu_percent`.
static bool choose_move(Bot *bot, Player *player, const Game *game, Choice *choice) {
    Text error = {0};
    int64_t saved_since = clock_steady_ms() - CPU_SAVED_MS;
    int64_t before_us = player->cpu_us;
    bool chose = player_choose(player, game, choice, &error);
    bot->throttled_until_ms =
        (bot->throttled_until_ms > saved_since ? bot->throttled_until_ms : saved_since) +
        (player->cpu_us - before_us) / 10 / bot->options->cpu_percent;
    print_engine_error(&error);
    return chose;
}

static json_t *post_action(Bot *bot, const json_t *room, const char *type) {
    return remote_request(&bot->remote, "POST",
                          json_pack("{s:s,s:I}", "type", type, "seq", get_number(room, "seq")),
                          "/rooms/%s/actions", get_text(room, "id"));
}

// Accepts a draw offer after DRAW_QUIET_PLIES without progress. Resigns if the engine fails.
static json_t *take_turn(Bot *bot, const json_t *room, bool draw_offered) {
    Player *player = get_player(bot, room);
    Game game = {0};
    Choice choice;
    json_t *reply = NULL;
    bot->settings.limit.amount = get_move_time_ms(bot, room);
    bool ready = player && read_game(room, player->rules, &game);
    if (ready && draw_offered && game_position(&game)->quiet_plies >= DRAW_QUIET_PLIES)
        reply = post_action(bot, room, "accept-draw");
    else if (!ready || !choose_move(bot, player, &game, &choice))
        reply = post_action(bot, room, "resign");
    else
        reply = remote_request(&bot->remote, "POST",
                               json_pack("{s:i,s:s,s:I}", "ply", game.plies + 1, "move",
                                         move_write(player->rules, choice.move).text, "seq",
                                         get_number(room, "seq")),
                               "/rooms/%s/moves", get_text(room, "id"));
    game_free(&game);
    return reply;
}

static int count_games(const Bot *bot) {
    int count = 0;
    for (const RoomSlot *slot = bot->slots; slot < bot->slots + MAX_ROOM_SLOTS; slot++)
        count += *slot->room && !slot->finished_ms;
    return count;
}

static bool has_capacity(const Bot *bot, int games) {
    return games < MAX_GAMES && bot->throttled_until_ms <= clock_steady_ms();
}

static void release_slot(Bot *bot, RoomSlot *slot) {
    event_stream_close(&bot->remote, &slot->stream);
    *slot = (RoomSlot){0};
}

static void update_room(Bot *bot, RoomSlot *slot) {
    json_t *room = remote_request(&bot->remote, "GET", NULL, "/rooms/%s", slot->room);
    slot->stream.changed = false;
    if (!room) {
        if (bot->remote.status == 404)
            release_slot(bot, slot);
        return;
    }
    const json_t *offers = json_object_get(room, "offers");
    bool playing = has_text(room, "status", "playing");
    slot->clock_runs = *get_text(json_object_get(room, "clock"), "running");
    if (playing || !slot->finished_ms)
        slot->finished_ms = playing ? 0 : clock_steady_ms();
    if (*get_text(offers, "rematch"))
        json_decref(post_action(
            bot, room, has_capacity(bot, count_games(bot)) ? "accept-rematch" : "decline-rematch"));
    else if (*get_text(offers, "takeback"))
        json_decref(post_action(bot, room, "accept-takeback"));
    else if (playing && has_text(room, "turn", get_text(room, "you")))
        json_decref(take_turn(bot, room, *get_text(offers, "draw")));
    json_decref(room);
}

static void ensure_stream_open(Bot *bot, EventStream *stream, const char *prefix, const char *id) {
    char path[64];
    (void)snprintf(path, sizeof path, "%s%s/events", prefix, id);
    if (!stream->transfer)
        event_stream_open(&bot->remote, stream, path);
}

// Without a free slot, evicts the room whose game ended earliest.
static void assign_slot(Bot *bot, const char *room) {
    RoomSlot *candidate = NULL;
    for (RoomSlot *slot = bot->slots; slot < bot->slots + MAX_ROOM_SLOTS; slot++) {
        if (strcmp(slot->room, room) == 0)
            return;
        if ((!*slot->room || slot->finished_ms) &&
            (!candidate || slot->finished_ms < candidate->finished_ms))
            candidate = slot;
    }
    if (candidate) {
        release_slot(bot, candidate);
        (void)snprintf(candidate->room, sizeof candidate->room, "%s", room);
        ensure_stream_open(bot, &candidate->stream, "/rooms/", room);
    }
}

// Declines correspondence games, which would occupy a slot for weeks.
static void answer_challenge(Bot *bot, const json_t *challenge, int *games) {
    bool accepts = has_capacity(bot, *games) &&
                   !get_number(json_object_get(challenge, "clock"), "days") &&
                   get_player(bot, challenge);
    json_decref(remote_request(&bot->remote, accepts ? "POST" : "DELETE", NULL, "/challenges/%s%s",
                               get_text(challenge, "id"), accepts ? "/accept" : ""));
    *games += accepts;
}

// Returns false if the server rejects the token permanently.
static bool update_account(Bot *bot) {
    json_t *me = remote_request(&bot->remote, "GET", NULL, "/me");
    bot->account_stream.changed = false;
    if (!me)
        return bot->remote.status != 401 && bot->remote.status != 403;
    size_t index = 0;
    json_t *each = NULL;
    json_array_foreach(json_object_get(me, "playing"), index, each)
        assign_slot(bot, get_text(each, "room"));
    int games = (int)json_array_size(json_object_get(me, "playing"));
    json_array_foreach(json_object_get(me, "challenges"), index, each) {
        if (has_text(json_object_get(each, "to"), "id", get_text(me, "id")))
            answer_challenge(bot, each, &games);
    }
    json_decref(me);
    return true;
}

static void close_silent_streams(Bot *bot) {
    event_stream_check_timeout(&bot->remote, &bot->account_stream, IDLE_TIMEOUT_MS);
    for (RoomSlot *slot = bot->slots; slot < bot->slots + MAX_ROOM_SLOTS; slot++)
        event_stream_check_timeout(&bot->remote, &slot->stream,
                                   slot->clock_runs ? RUNNING_CLOCK_TIMEOUT_MS : IDLE_TIMEOUT_MS);
}

static bool run_event_loop(Bot *bot) {
    int64_t retried_ms = 0;
    while (!stopping) {
        int64_t now = clock_steady_ms();
        // Once a second: ensure_stream_open closed streams, and repeat requests after a failure.
        bool retries = now - retried_ms >= RETRY_MS;
        bool failed = retries && *bot->remote.error;
        if (retries) {
            retried_ms = now;
            *bot->remote.error = '\0';
            ensure_stream_open(bot, &bot->account_stream, "/me", "");
        }
        if ((bot->account_stream.changed || failed) && !update_account(bot))
            return false;
        for (RoomSlot *slot = bot->slots; slot < bot->slots + MAX_ROOM_SLOTS; slot++) {
            if (slot->finished_ms && now - slot->finished_ms > LINGER_MS)
                release_slot(bot, slot);
            if (*slot->room && retries)
                ensure_stream_open(bot, &slot->stream, "/rooms/", slot->room);
            slot->stream.changed |= failed;
            if (*slot->room && slot->stream.changed && bot->throttled_until_ms <= clock_steady_ms())
                update_room(bot, slot);
        }
        remote_poll_streams(&bot->remote, RETRY_MS / 4);
        close_silent_streams(bot);
    }
    return true;
}

static bool sign_in(Bot *bot, Text *error) {
    const BotOptions *options = bot->options;
    json_t *level = options->player.level ? json_integer(options->player.level) : NULL;
    json_t *body =
        json_pack("{s:s,s:b,s:o*}", "token", options->token, "bot", true, "level", level);
    json_t *me = NULL;
    do {
        remote_poll_streams(&bot->remote, bot->remote.status ? RETRY_MS : 0);
        me = options->sign_up ? remote_request(&bot->remote, "POST", json_incref(body), "/players")
                              : remote_request(&bot->remote, "GET", NULL, "/me");
    } while (bot->remote.status == 503);
    json_decref(body);
    bool is_bot = json_is_true(json_object_get(me, "bot"));
    if (is_bot)
        (void)fprintf(stderr, "%s takes challenges at %s/p/%s\n", get_text(me, "name"),
                      options->url, get_text(me, "id"));
    else if (me)
        text_append(error, "MAKHOS_TOKEN is a person's; a bot needs a token of its own");
    else
        text_format(error, "%s%s", bot->remote.error,
                    bot->remote.status == 401 ? "; add --new to make the bot" : "");
    json_decref(me);
    return is_bot;
}

// Fails if the engine plays neither rule set.
static bool start_engine(Bot *bot, Text *error) {
    bool started = false;
    for (Rules rules = 0; rules < RULES_COUNT; rules++)
        bot->players[rules] = (Player){&bot->settings, rules, ENGINE_TIMEOUT_MS};
    for (Player *player = bot->players; !started && player < bot->players + RULES_COUNT; player++) {
        text_clear(error);
        text_append(error, "the engine ");
        started = player_begin_game(player, clock_seed(), error);
        if (!started)
            player_free(player);
    }
    if (started)
        text_clear(error);
    return started;
}

bool bot_run(const BotOptions *options, Text *error) {
    Bot bot = {.options = options, .settings = options->player};
    bool succeeded = remote_open(&bot.remote, options->url, options->token) &&
                     start_engine(&bot, error) && sign_in(&bot, error);
    (void)signal(SIGTERM, request_stop);
    (void)signal(SIGINT, request_stop);
    if (succeeded && !(succeeded = run_event_loop(&bot)))
        text_append(error, bot.remote.error);
    for (RoomSlot *slot = bot.slots; slot < bot.slots + MAX_ROOM_SLOTS; slot++)
        release_slot(&bot, slot);
    for (Rules rules = 0; rules < RULES_COUNT; rules++)
        player_free(&bot.players[rules]);
    event_stream_close(&bot.remote, &bot.account_stream);
    remote_close(&bot.remote);
    return succeeded;
}
