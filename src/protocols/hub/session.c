#include "protocols/hub/session.h"

#include "engine/nnue/network.h"
#include "game/rules/movegen.h"
#include "platform/assets/assets.h"
#include "platform/os/files.h"
#include "protocols/hub/protocol.h"
#include "protocols/hub/search_thread.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    FILE *output;
    int parameters[PARAMETER_COUNT];
    Text network_path;
    Engine *engine; // NULL until the parameters have been applied
    Network *network;
    EngineData engine_data;
    Game game;
    bool position_rejected;
    HubLimits limits;
    bool limits_used; // by a search, so the next "level" starts afresh
    int64_t saved_ms;
    InputReader reader;
} Session;

static void reply(const Session *session, const char *line) {
    fprintf(session->output, "%s\n", line);
    fflush(session->output);
}

// The protocol has no escapes, so what a quoted value cannot hold is replaced.
__attribute__((format(printf, 2, 3))) static void complain(const Session *session,
                                                           const char *format, ...) {
    char message[400];
    va_list values;
    va_start(values, format);
    vsnprintf(message, sizeof message, format, values);
    va_end(values);
    for (char *letter = message; *letter; letter++) {
        if (*letter == '"' || *letter < ' ' || *letter > '~') {
            *letter = '?';
        }
    }
    fprintf(session->output, "error message=\"%s\"\n", message);
    fflush(session->output);
}

static Rules get_session_rules(const Session *session) {
    return (Rules)session->parameters[PARAMETER_VARIANT];
}

static void release_engine(Session *session) {
    if (session->engine) {
        engine_destroy(session->engine);
    }
    if (session->network) {
        network_destroy(session->network);
    }
    session->engine = NULL;
    session->network = NULL;
}

static bool load_network(Session *session) {
    const char *path = text_string(&session->network_path);
    Bytes file;
    if (!file_load(path, &file)) {
        complain(session, "cannot read the network %s: %s", path, strerror(errno));
        return false;
    }
    const char *error = NULL;
    session->network = network_load(get_session_rules(session), file.data, file.size, &error);
    file_unload(file);
    if (!session->network) {
        complain(session, "cannot use the network %s: %s", path, error);
        return false;
    }
    session->engine_data.network = session->network;
    return true;
}

static bool prepare_engine(Session *session) {
    if (session->engine) {
        return true;
    }
    release_engine(session);
    session->engine_data = *installed_engine_data(get_session_rules(session));
    if (session->network_path.length && !load_network(session)) {
        return false;
    }
    int megabytes = session->parameters[PARAMETER_HASH];
    session->engine = engine_create((size_t)megabytes << 20);
    if (!session->engine) {
        complain(session, "not enough memory for a hash table of %d MB", megabytes);
        return false;
    }
    // Faults in the transposition table's pages now, before a search is timed.
    engine_clear(session->engine);
    return true;
}

static void begin_game(Session *session, const Position *start) {
    game_rewind(&session->game, 0);
    session->game.positions[0] = *start;
    session->position_rejected = false;
}

static void on_hub(Session *session, const HubLine *line) {
    (void)line;
    Text text = {0};
    text_append(&text, "id name=Makhos version=" MAKHOS_VERSION
                       " author=\"The Makhos authors\" country=Thailand\n");
    for (int parameter = 0; parameter < PARAMETER_COUNT; parameter++) {
        parameter_declare((Parameter)parameter, &text);
        text_append_char(&text, '\n');
    }
    text_append(&text, "wait");
    reply(session, text_string(&text));
    text_free(&text);
}

static void on_set_param(Session *session, const HubLine *line) {
    const char *name = hub_value(line, "name");
    const char *value = hub_value(line, "value");
    if (!name || !value) {
        complain(session, "set-param needs a name and a value");
        return;
    }
    Parameter parameter = parameter_named(name);
    if (parameter == PARAMETER_COUNT) {
        // The protocol has us ignore it, and a client may take an "error" line as fatal.
        fputs("makhos hub: ignoring an unknown parameter\n", stderr);
    } else if (parameter == PARAMETER_NETWORK) {
        text_clear(&session->network_path);
        text_append(&session->network_path, value);
        release_engine(session);
    } else if (!parameter_read(parameter, value, &session->parameters[parameter])) {
        Text message = {0};
        parameter_explain(parameter, &message);
        complain(session, "%s, not %s", text_string(&message), value);
        text_free(&message);
    } else {
        release_engine(session);
    }
    if (game_position(&session->game)->rules != get_session_rules(session)) {
        Position start = position_start(get_session_rules(session));
        begin_game(session, &start);
    }
}

static void on_init(Session *session, const HubLine *line) {
    (void)line;
    prepare_engine(session);
    reply(session, "ready");
}

static void on_new_game(Session *session, const HubLine *line) {
    (void)line;
    if (session->engine) {
        engine_clear(session->engine);
    }
}

// The client is the referee, so moves may go on past a draw by our rules.
static bool play_moves(Session *session, char *moves) {
    char *rest = NULL;
    for (char *text = strtok_r(moves, " ", &rest); text; text = strtok_r(NULL, " ", &rest)) {
        Move move = hub_move_read(game_position(&session->game), text);
        if (move == NO_MOVE) {
            complain(session, "move %d, %s, is not legal (a capture is from x to x each victim)",
                     session->game.plies + 1, text);
            return false;
        }
        if (!game_play(&session->game, move)) {
            complain(session, "out of memory");
            return false;
        }
    }
    return true;
}

static void on_pos(Session *session, const HubLine *line) {
    Position start = position_start(get_session_rules(session));
    const char *text = hub_value(line, "pos");
    const char *error = text ? hub_position_read(get_session_rules(session), text, &start) : NULL;
    begin_game(session, &start);
    char *moves = hub_value(line, "moves");
    if (error) {
        complain(session, "%s", error);
    }
    session->position_rejected = error || (moves && !play_moves(session, moves));
}

static void on_level(Session *session, const HubLine *line) {
    if (!hub_names_a_limit(line)) {
        fputs("makhos hub: ignoring a level with no depth, nodes, move-time, time or infinite\n",
              stderr);
        return;
    }
    bool afresh = session->limits_used || hub_value(line, "infinite");
    HubLimits limits = afresh ? (HubLimits){0} : session->limits;
    const char *name = hub_limits_read(line, &limits);
    if (name) {
        complain(session, "%s cannot be %s", name, hub_value(line, name));
        return;
    }
    session->limits = limits;
    session->limits_used = false;
}

static bool can_search(Session *session) {
    if (session->position_rejected) {
        complain(session, "the last position was refused");
        return false;
    }
    if (!has_legal_move(game_position(&session->game))) {
        complain(session, "the side to move has no legal move");
        return false;
    }
    return prepare_engine(session);
}

static void start_search(Session *session, const HubLine *line) {
    SearchJob job = {
        .output = session->output,
        .reader = &session->reader,
        .number = session->reader.finished + 1,
        .saved_ms = &session->saved_ms,
        .engine = session->engine,
        .engine_data = session->engine_data,
        .history = game_history(&session->game),
        .limits = session->limits,
        .parameters = session->parameters,
        .mode = hub_value(line, "ponder")    ? MODE_PONDER
                : hub_value(line, "analyze") ? MODE_ANALYZE
                                             : MODE_THINK,
    };
    if (!session->parameters[PARAMETER_BOOK]) {
        job.engine_data.book = NULL;
    }
    if (!session->parameters[PARAMETER_TABLES]) {
        job.engine_data.tables = NULL;
    }
    think(&job);
}

static void on_go(Session *session, const HubLine *line) {
    if (can_search(session)) {
        start_search(session, line);
    } else {
        reply(session, "done");
    }
    session->limits_used = true;
    session->reader.finished++;
}

static void on_ping(Session *session, const HubLine *line) {
    (void)line;
    reply(session, "pong");
}

static const struct {
    const char *name;
    void (*run)(Session *session, const HubLine *line);
} COMMANDS[] = {
    {"hub", on_hub}, {"set-param", on_set_param}, {"init", on_init}, {"new-game", on_new_game},
    {"pos", on_pos}, {"level", on_level},         {"go", on_go},     {"ping", on_ping},
};

static void dispatch_command(Session *session, char *text) {
    HubLine line;
    if (!hub_line_parse(text, &line)) {
        complain(session, "%s has an unclosed quote or too many arguments", line.command);
        session->position_rejected |= hub_line_is(&line, "pos");
        return;
    }
    for (size_t i = 0; i < sizeof COMMANDS / sizeof *COMMANDS; i++) {
        if (hub_line_is(&line, COMMANDS[i].name)) {
            COMMANDS[i].run(session, &line);
        }
    }
}

bool hub_serve(FILE *input, FILE *output) {
    Session session = {.output = output, .limits = {.time_ms = 1000}, .limits_used = true};
    for (int parameter = 0; parameter < PARAMETER_COUNT; parameter++) {
        session.parameters[parameter] = parameter_default((Parameter)parameter);
    }
    Position start = position_start(get_session_rules(&session));
    if (!game_init(&session.game, &start)) {
        return false;
    }
    if (!input_reader_open(&session.reader, input, output)) {
        game_free(&session.game);
        return false;
    }
    char *text = NULL;
    size_t capacity = 0;
    while (getline(&text, &capacity, session.reader.commands) >= 0) {
        dispatch_command(&session, text);
    }
    input_reader_close(&session.reader);
    free(text);
    release_engine(&session);
    game_free(&session.game);
    text_free(&session.network_path);
    return true;
}
