// A day's puzzles, as JSON or played in the terminal.
#include "apps/cli/play/prompt.h"
#include "apps/cli/play/session.h"
#include "game/notation/characters.h"
#include "platform/assets/assets.h"
#include "teaching/puzzle/bank.h"
#include "teaching/puzzle/proof.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { REPLY_MS = 700 };

typedef struct {
    Session session; // first, so that a Session pointer converts to this type
    Prompt *prompt;
    const Puzzle *puzzle;
    int hints; // for the present move
    bool over;
    int solved;
} PuzzleSession;

// The puzzle's feedback replaces the messages of an ordinary game.
static void play_move(Session *session, Move move) {
    session_play(session, move);
    text_clear(&session->message);
}

static void play_after_delay(Session *session, Move move) {
    if (screen_is_colored()) {
        screen_show(session);
        usleep(REPLY_MS * 1000);
    }
    play_move(session, move);
}

// Piped input holds moves and commands alone, so this waits only on a terminal.
static void wait_for_enter(PuzzleSession *puzzle_session, const char *prompt_text) {
    screen_show(&puzzle_session->session);
    if (isatty(STDIN_FILENO) && isatty(STDOUT_FILENO)) {
        const char *line = prompt_read(puzzle_session->prompt,
                                       session_translate(&puzzle_session->session, prompt_text));
        puzzle_session->session.is_quitting = !line || *line == 'q';
    }
}

static void add_goal_message(PuzzleSession *puzzle_session) {
    Session *session = &puzzle_session->session;
    ADD_MESSAGE(session,
                puzzle_wins_game(puzzle_session->puzzle) ? "puzzle.goalWin" : "puzzle.goalLead",
                WITH_WORD("side", key_in("terms.side", side_name(session->player)).text),
                WITH_NUMBER("count", puzzle_final_lead(puzzle_session->puzzle)));
}

static void add_theme_message(PuzzleSession *puzzle_session) {
    MessageKey theme =
        key_in("themes.theme", theme_name(main_theme(puzzle_session->puzzle->themes)));
    ADD_MESSAGE(&puzzle_session->session, "terminal.puzzle.idea",
                WITH_WORD("name", key_in(theme.text, "name").text),
                WITH_WORD("idea", key_in(theme.text, "idea").text));
}

static void add_commands_message(Session *session) {
    session_end_line(session);
    ADD_MESSAGE(session, "terminal.puzzle.commands");
}

static void finish_puzzle(PuzzleSession *puzzle_session) {
    Session *session = &puzzle_session->session;
    add_theme_message(puzzle_session);
    if (!session_is_over(session)) {
        session_end_line(session);
        ADD_MESSAGE(session, "terminal.puzzle.playOn");
        text_format(&session->message, "\n  makhos play --rules %s --side %s --fen %s",
                    rule_set(session->rules)->name, side_name(session->player),
                    fen_write(game_position(&session->game)).text);
    }
    puzzle_session->over = true;
}

static void show_refutation(PuzzleSession *puzzle_session, int ply) {
    Session *session = &puzzle_session->session;
    Game *game = &session->game;
    Prover prover = {.engine = session->engine,
                     .engine_data = *embedded_engine_data(session->rules)};
    Refutation refutation =
        puzzle_refute(&prover, &puzzle_session->puzzle->start, game_position(game));
    for (int index = 0; index < refutation.plies; index++) {
        play_after_delay(session, refutation.line[index]);
    }
    session_add_moves(session, "terminal.puzzle.refuted", &game->moves[ply], game->plies - ply);
    ADD_MESSAGE(session, key_in("puzzle.setback", setback_name(refutation.setback)).text,
                WITH_WORD("them", get_side_key(opponent(session->player)).text));
    wait_for_enter(puzzle_session, "terminal.puzzle.tryAgain");
    game_rewind(game, ply);
    session->board_changed = true;
    add_goal_message(puzzle_session);
}

static void judge_move(PuzzleSession *puzzle_session, int ply) {
    Session *session = &puzzle_session->session;
    const Puzzle *puzzle = puzzle_session->puzzle;
    text_clear(&session->message);
    Answer answer = puzzle_judge_move(puzzle, ply, session->game.moves[ply]);
    if (answer == ANSWER_WRONG) {
        show_refutation(puzzle_session, ply);
    } else if (answer == ANSWER_SOLVED) {
        puzzle_session->solved++;
        ADD_MESSAGE(session, "puzzle.solved");
        finish_puzzle(puzzle_session);
    } else {
        puzzle_session->hints = 1; // the theme is shown only at the start
        play_after_delay(session, puzzle->solution[ply + 1]);
        ADD_MESSAGE(session, "terminal.puzzle.right");
        session_add_played_move(session, opponent(session->player), puzzle->solution[ply + 1]);
    }
}

static void hint(Session *session) {
    PuzzleSession *puzzle_session = (PuzzleSession *)session;
    Move answer = puzzle_session->puzzle->solution[session->game.plies];
    if (++puzzle_session->hints == 1) {
        add_theme_message(puzzle_session);
    } else if (puzzle_session->hints == 2) {
        session->marked = square_bit(move_from(answer));
        ADD_MESSAGE(session, "terminal.puzzle.hintPiece",
                    WITH_NUMBER("square", square_number(session->rules, move_from(answer))));
    } else {
        session->marked = get_move_path(answer);
        session_add_moves(session, "terminal.hint", &answer, 1);
    }
}

static void show_solution(Session *session) {
    PuzzleSession *puzzle_session = (PuzzleSession *)session;
    const Puzzle *puzzle = puzzle_session->puzzle;
    for (int ply = session->game.plies; ply < puzzle->plies; ply++) {
        play_after_delay(session, puzzle->solution[ply]);
    }
    session_add_moves(session, "terminal.puzzle.solution", puzzle->solution, puzzle->plies);
    finish_puzzle(puzzle_session);
}

static void skip_puzzle(Session *session) {
    PuzzleSession *puzzle_session = (PuzzleSession *)session;
    puzzle_session->puzzle = NULL;
    puzzle_session->over = true;
}

static const Action ACTIONS[] = {
    {"hint", "h", hint},
    {"solution", "s", show_solution},
    {"next", "n", skip_puzzle},
    {"quit", "q", session_quit},
    {NULL},
};

static void execute_input(PuzzleSession *puzzle_session, char *line) {
    Session *session = &puzzle_session->session;
    make_plain(line);
    line += strspn(line, " \t");
    if (isdigit((unsigned char)*line)) {
        int ply = session->game.plies;
        input_execute(session, line);
        if (session->game.plies > ply) {
            judge_move(puzzle_session, ply);
        }
        return;
    }
    line[strcspn(line, " \t\r\n")] = '\0';
    const Action *action = input_find_action(session, line);
    if (action) {
        action->act(session);
        return;
    }
    add_goal_message(puzzle_session);
    add_commands_message(session);
}

static void solve_puzzle(PuzzleSession *puzzle_session, const PuzzleDay *day, Tier tier) {
    Session *session = &puzzle_session->session;
    puzzle_session->puzzle = &day->puzzles[tier];
    puzzle_session->hints = 0;
    puzzle_session->over = false;
    session->player = puzzle_session->puzzle->start.turn;
    session->board_changed = true;
    game_free(&session->game);
    if (!game_init(&session->game, &puzzle_session->puzzle->start)) {
        session->is_quitting = session->out_of_memory = true;
        return;
    }
    ADD_MESSAGE(session, "terminal.puzzle.heading", WITH_TEXT("date", date_write(day->date).text),
                WITH_WORD("tier", key_in("puzzle.tier", tier_name(tier)).text));
    add_goal_message(puzzle_session);
    add_commands_message(session);
    while (!puzzle_session->over && !session->is_quitting) {
        screen_show(session);
        char *line =
            prompt_read(puzzle_session->prompt, session_translate(session, "terminal.prompt"));
        if (line) {
            execute_input(puzzle_session, line);
        } else {
            session_quit(session);
        }
    }
}

static int solve_day(const Arguments *arguments, const PuzzleDay *day, Tier first, Tier last) {
    PuzzleSession puzzle_session = {
        .session = {.rules = day->rules, .numbering = arguments->numbering, .actions = ACTIONS}};
    Session *session = &puzzle_session.session;
    int status = session_choose_language(session, arguments);
    if (status != STATUS_OK) {
        return status;
    }
    session->engine = engine_create(PROOF_HASH_BYTES);
    puzzle_session.prompt = prompt_create(input_complete, session);
    session->is_quitting = session->out_of_memory = !session->engine || !puzzle_session.prompt;
    for (Tier tier = first; tier <= last && !session->is_quitting; tier++) {
        solve_puzzle(&puzzle_session, day, tier);
        if (puzzle_session.puzzle && !session->is_quitting && tier < last) {
            wait_for_enter(&puzzle_session, "terminal.puzzle.goOn");
        } else if (puzzle_session.puzzle && !session->is_quitting) {
            screen_show(session);
        }
    }
    text_clear(&session->message);
    ADD_MESSAGE(session, "terminal.puzzle.score", WITH_NUMBER("solved", puzzle_session.solved),
                WITH_NUMBER("all", last - first + 1));
    puts(text_string(&session->message));
    prompt_destroy(puzzle_session.prompt);
    engine_destroy(session->engine);
    game_free(&session->game);
    text_free(&session->message);
    return session->out_of_memory ? command_fail(arguments, "out of memory") : STATUS_OK;
}

static Date get_local_date(void) {
    time_t now = time(NULL);
    struct tm local = {0};
    localtime_r(&now, &local);
    return date_from_parts(local.tm_year + 1900, local.tm_mon + 1, local.tm_mday);
}

static int print_json(const Arguments *arguments, const PuzzleDay *day, Tier first, Tier last) {
    Text text = {0};
    for (Tier tier = first; tier <= last; tier++) {
        JsonWriter json = {.text = &text};
        text_append(&text, tier > first ? "\n" : "");
        json_open_object(&json, NULL);
        puzzle_write_daily_fields(&json, day, tier);
        json_close_object(&json);
    }
    return command_print_moves(arguments, &text);
}

static int run_puzzle(const Arguments *arguments) {
    Date date = get_local_date();
    Message date_error;
    if (flag_given(arguments, "date") &&
        !date_read(flag_text(arguments, "date"), &date, &date_error)) {
        return command_fail(arguments, "--date: %s", english(&date_error).text);
    }
    PuzzleDay day;
    BankError bank_error;
    if (!puzzle_day_find(embedded_file, arguments->rules, date, &day, &bank_error)) {
        return command_fail(arguments, "%s", bank_error.message);
    }
    Tier first = TIER_EASY;
    Tier last = TIER_HARD;
    if (flag_given(arguments, "tier") && tier_from_name(flag_text(arguments, "tier"), &first)) {
        last = first;
    }
    if (flag_on(arguments, "json")) {
        return print_json(arguments, &day, first, last);
    }
    return solve_day(arguments, &day, first, last);
}

const Command puzzle_command = {
    .name = "puzzle",
    .summary = "Solve the day's three puzzles",
    .details = "Type a move by its squares (11-15), or hint, solution, next or quit. A wrong move "
               "is answered on the board, and you try again. Every date has puzzles.",
    .example = "makhos puzzle --json --date 2027-01-01 --rules thai",
    .flags = FLAGS({"date", "YYYY-MM-DD", "the day, instead of today in your time zone"},
                   {"tier", "easy|medium|hard", "only this puzzle"}, LANG_FLAG, NUMBERING_FLAG,
                   JSON_FLAG),
    .takes = TAKES_RULES,
    .run = run_puzzle,
};
