#include "apps/cli/play/prompt.h"
#include "apps/cli/play/session.h"
#include "apps/command/command.h"
#include "engine/search/levels.h"
#include "platform/os/clock.h"
#include "platform/os/native_host.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

// Long enough to see one's own move before the reply.
enum { REPLY_MS = 600 };

static void play_computer_turn(Session *session) {
    if (!screen_is_colored()) {
        session_play_computer(session);
        return;
    }
    ADD_MESSAGE(session, "terminal.thinking");
    screen_show(session);
    int64_t due = clock_steady_ms() + REPLY_MS;
    session_play_computer(session);
    int64_t left = due - clock_steady_ms();
    if (left > 0)
        usleep((useconds_t)left * 1000);
}

static void run_input_loop(Session *session, Prompt *prompt) {
    session_announce(session);
    for (bool welcomed = false; !session->is_quitting;) {
        bool over = session_is_over(session);
        if (!over && game_position(&session->game)->turn != session->player) {
            play_computer_turn(session);
            continue;
        }
        if (!welcomed)
            session_add_instructions(session);
        welcomed = true;
        screen_show(session);
        char *line =
            prompt_read(prompt, over ? "> " : session_translate(session, "terminal.prompt"));
        if (!line)
            return;
        input_execute(session, line);
    }
}

static void print_resume_command(const Session *session) {
    const Game *game = &session->game;
    if (game->plies == 0 || session_is_over(session))
        return;
    printf("%s\n  makhos play --rules %s --level %d --side %s",
           session_translate(session, "terminal.resume"), rule_set(session->rules)->name,
           session->level, side_name(session->player));
    if (session->numbering != NUMBERING_PDN)
        printf(" --numbering %s", numbering_name(session->numbering));
    Position start = position_start(session->rules);
    if (!position_equal(&start, &game->positions[0]))
        printf(" --fen %s", fen_write(&game->positions[0]).text);
    for (int ply = 0; ply < game->plies; ply++)
        printf("%s%s", ply ? " " : " --moves \"",
               move_write_numbered(session->rules, session->numbering, game->moves[ply]).text);
    puts("\"");
}

static bool copy_game(Game *copy, const Game *game) {
    bool copied = game_init(copy, &game->positions[0]);
    for (int ply = 0; copied && ply < game->plies; ply++)
        copied = game_play(copy, game->moves[ply]);
    return copied;
}

static int run_play(const Arguments *arguments) {
    bool at_terminal = isatty(STDIN_FILENO) && isatty(STDOUT_FILENO);
    Session session = {
        .rules = arguments->rules,
        .numbering = arguments->numbering,
        .player = strcmp(flag_text(arguments, "side"), "red") == 0 ? RED : BLACK,
        .level = (int)flag_number(arguments, "level"),
        .seed =
            flag_given(arguments, "seed") ? (uint64_t)flag_number(arguments, "seed") : clock_seed(),
        .host = native_host(at_terminal ? stop_on_interrupt() : NULL),
        .board_changed = true,
    };
    int status = session_choose_language(&session, arguments);
    if (status != STATUS_OK)
        return status;
    session.engine = engine_create(LEVEL_HASH_BYTES);
    Prompt *prompt = prompt_create(input_complete, &session);
    bool ready = session.engine && prompt && copy_game(&session.game, &arguments->game);
    if (ready) {
        run_input_loop(&session, prompt);
        print_resume_command(&session);
    }
    prompt_destroy(prompt);
    engine_destroy(session.engine);
    game_free(&session.game);
    text_free(&session.message);
    return ready && !session.out_of_memory ? STATUS_OK : command_fail(arguments, "out of memory");
}

const Command play_command = {
    .name = "play",
    .summary = "Play the computer in the terminal",
    .details = "Type a move by its squares (11-15), or hint, undo, help or quit. Tab completes. "
               "The game speaks the language of your locale, and NO_COLOR turns color off. "
               "Leaving prints the command that takes the game up again.",
    .example = "makhos play --level 3 --side red --rules thai",
    .flags = FLAGS({"level", "N", "the computer's level", "1", .min = 1, .max = LEVEL_COUNT},
                   {"side", "black|red", "your side; Black moves first", "black"}, LANG_FLAG,
                   {"seed", "S", "makes the computer's play repeatable", .max = INT64_MAX}),
    .takes = TAKES_POSITION,
    .run = run_play,
};
