#include "protocols/hub/input_reader.h"

#include "base/text.h"
#include "protocols/hub/protocol.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool waits_for_search(const HubLine *line) {
    static const char *const NAMES[] = {"hub", "set-param", "init", "new-game",
                                        "pos", "level",     "go"};
    for (size_t i = 0; i < sizeof NAMES / sizeof *NAMES; i++) {
        if (hub_line_is(line, NAMES[i])) {
            return true;
        }
    }
    return false;
}

// Returns whether the line is for the session. As the protocol asks, an unknown one is dropped.
static bool filter_line(InputReader *reader, const HubLine *line, int searches) {
    if (hub_line_is(line, "stop")) {
        reader->stopped = searches;
    } else if (hub_line_is(line, "ponder-hit")) {
        reader->ponder_hit = searches;
    } else if (hub_line_is(line, "ping")) {
        if (reader->finished == searches) {
            return true;
        }
        fputs("pong\n", reader->output);
        fflush(reader->output);
    } else if (waits_for_search(line)) {
        reader->superseded = searches;
        return true;
    }
    return false;
}

static void *read_input(void *argument) {
    InputReader *reader = argument;
    char *text = NULL;
    size_t capacity = 0;
    int searches = 0;
    Text copy = {0};
    while (getline(&text, &capacity, reader->input) >= 0) {
        text_clear(&copy);
        text_append(&copy, text);
        HubLine line;
        bool parsed = hub_line_parse(text, &line);
        if (hub_line_is(&line, "quit")) {
            break;
        }
        if (filter_line(reader, &line, searches)) {
            searches += parsed && hub_line_is(&line, "go");
            fprintf(reader->queue, "%s\n", text_string(&copy));
            fflush(reader->queue);
        }
    }
    // A closed input means that the client is gone, so it is taken as "quit".
    reader->stopped = searches;
    fclose(reader->queue);
    text_free(&copy);
    free(text);
    return NULL;
}

bool input_reader_open(InputReader *reader, FILE *input, FILE *output) {
    int ends[2];
    if (pipe(ends) != 0) {
        return false;
    }
    *reader = (InputReader){fdopen(ends[0], "r"), .input = input, .output = output,
                            .queue = fdopen(ends[1], "w")};
    return reader->commands && reader->queue &&
           pthread_create(&reader->thread, NULL, read_input, reader) == 0;
}

void input_reader_close(InputReader *reader) {
    pthread_join(reader->thread, NULL);
    fclose(reader->commands);
}
