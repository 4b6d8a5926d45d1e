#include "apps/cli/play/prompt.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <wchar.h>

// The Windows console edits lines by itself.
#ifdef _WIN32
typedef void EditLine, History;
#else
#include <histedit.h>
#endif

enum { HISTORY_LINES = 200, LITERAL_MARK = 1 };

struct Prompt {
    Completer complete;
    void *context;
    EditLine *editor; // NULL off a terminal
    History *history;
    Text prompt_text; // as the editor needs it
    Text line;
};

#ifndef _WIN32
static Prompt *get_prompt(EditLine *editor) {
    void *prompt = NULL;
    el_get(editor, EL_CLIENTDATA, &prompt);
    return prompt;
}

static const char *get_prompt_text(EditLine *editor) {
    return text_string(&get_prompt(editor)->prompt_text);
}

static unsigned char complete_line(EditLine *editor, int key) {
    (void)key;
    const Prompt *prompt = get_prompt(editor);
    const LineInfo *line = el_line(editor);
    Text rest = {0};
    prompt->complete(prompt->context, line->buffer, (size_t)(line->cursor - line->buffer), &rest);
    bool grew = rest.length && el_insertstr(editor, rest.bytes) == 0;
    text_free(&rest);
    return grew ? CC_REFRESH : CC_ERROR;
}

static void start_editor(Prompt *prompt) {
    prompt->history = history_init();
    prompt->editor = prompt->history ? el_init("makhos", stdin, stdout, stderr) : NULL;
    if (!prompt->editor)
        return;
    HistEvent event;
    history(prompt->history, &event, H_SETSIZE, HISTORY_LINES);
    history(prompt->history, &event, H_SETUNIQUE, 1);
    el_set(prompt->editor, EL_CLIENTDATA, prompt);
    el_set(prompt->editor, EL_PROMPT_ESC, get_prompt_text, LITERAL_MARK);
    el_set(prompt->editor, EL_EDITOR, "emacs");
    el_set(prompt->editor, EL_SIGNAL, 1);
    el_set(prompt->editor, EL_HIST, history, prompt->history);
    el_set(prompt->editor, EL_ADDFN, "complete", "Complete a move or a command", complete_line);
    el_set(prompt->editor, EL_BIND, "^I", "complete", NULL);
    el_source(prompt->editor, NULL);
}

static void stop_editor(const Prompt *prompt) {
    if (prompt->editor)
        el_end(prompt->editor);
    if (prompt->history)
        history_end(prompt->history);
}

// libedit drops characters of no width, such as Thai vowel marks, unless they are marked literal.
static void set_prompt_text(Prompt *prompt, const char *prompt_text) {
    text_clear(&prompt->prompt_text);
    bool literal = false;
    wchar_t character = 0;
    for (int size = 0; (size = mbtowc(&character, prompt_text, MB_CUR_MAX)) > 0;
         prompt_text += size) {
        if ((wcwidth(character) == 0) != literal) {
            text_append_char(&prompt->prompt_text, LITERAL_MARK);
            literal = !literal;
        }
        text_append_bytes(&prompt->prompt_text, prompt_text, (size_t)size);
    }
}

static void read_edited(Prompt *prompt, const char *prompt_text) {
    set_prompt_text(prompt, prompt_text);
    int count = 0;
    const char *line = el_gets(prompt->editor, &count);
    if (!line || count <= 0)
        return;
    text_append(&prompt->line, line);
    HistEvent event;
    if (count > 1)
        history(prompt->history, &event, H_ENTER, line);
}
#else
#define start_editor(prompt) (void)0
#define stop_editor(prompt) (void)0
#define read_edited(prompt, prompt_text) (void)0
#endif

Prompt *prompt_create(Completer complete, void *context) {
    Prompt *prompt = calloc(1, sizeof *prompt);
    if (!prompt)
        return NULL;
    *prompt = (Prompt){.complete = complete, .context = context};
    if (isatty(STDIN_FILENO) && isatty(STDOUT_FILENO))
        start_editor(prompt);
    return prompt;
}

void prompt_destroy(Prompt *prompt) {
    if (!prompt)
        return;
    stop_editor(prompt);
    text_free(&prompt->prompt_text);
    text_free(&prompt->line);
    free(prompt);
}

static void read_plain(Prompt *prompt, const char *prompt_text) {
    fputs(prompt_text, stdout);
    fflush(stdout);
    for (int byte = 0; byte != '\n' && (byte = getchar()) != EOF;)
        text_append_char(&prompt->line, (char)byte);
    if (prompt->line.length && !isatty(STDIN_FILENO))
        putchar('\n');
}

char *prompt_read(Prompt *prompt, const char *prompt_text) {
    text_clear(&prompt->line);
    if (prompt->editor)
        read_edited(prompt, prompt_text);
    else
        read_plain(prompt, prompt_text);
    if (prompt->line.length == 0)
        putchar('\n');
    return prompt->line.length ? prompt->line.bytes : NULL;
}
