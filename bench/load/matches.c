// What the players do. A step is over once it is acknowledged and the opponent has seen it.
#include "load.h"

#include "domain/room/room.h"
#include "game/rules/movegen.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

void match_init(Load *load, Match *match) {
    Position start = position_start(RULES_AMERICAN);
    if (!game_init(&match->game, &start))
        exit_with_error("out of memory");
    match->game_number = 1;
    for (int seat = 0; seat < 2; seat++) {
        (void)snprintf(match->tokens[seat].text, sizeof(Token), "%016" PRIx64 "%016" PRIx64,
                       random_next(&load->random), random_next(&load->random));
        match->streams[seat].link = (Link){false, -1, seat % load->servers, match};
    }
    STAILQ_INSERT_TAIL(&load->idle, match, next);
}

// Each seat has its own server, and turns to the other after a failure.
void match_queue(Load *load, Match *match) {
    int server = (match->seat + match->attempts++) % load->servers;
    STAILQ_INSERT_TAIL(&load->unsent[server], match, next);
}

void match_begin_step(Load *load, Match *match, int64_t due_us) {
    const Position *position = game_position(&match->game);
    match->seat = match->step == STEP_JOIN || match->step == STEP_ACCEPT;
    if (match->step == STEP_MOVE) {
        MoveList list;
        legal_moves(position, &list);
        match->move = list.moves[random_below(&load->random, (uint32_t)list.count)];
        match->seat = seat_in_game(position->turn, match->game_number);
    }
    match->attempts = 0;
    match->acknowledged = false;
    match->in_progress = true;
    match->due_us = due_us;
    load->in_progress++;
    match_queue(load, match);
}

int match_write_request(const Match *match, char *request, size_t size) {
    static const char *const paths[] = {"", "/join", "/moves", "/actions", "/actions"};
    const char *token = match->tokens[match->seat].text;
    char body[256];
    if (match->step <= STEP_JOIN)
        (void)snprintf(body, sizeof body, "{\"name\":\"Player\",\"token\":\"%s\"%s}", token,
                       match->seat ? "" : ",\"clock\":{\"seconds\":1800,\"increment\":5}");
    else if (match->step == STEP_MOVE)
        (void)snprintf(body, sizeof body, "{\"ply\":%d,\"move\":\"%s\",\"seq\":%d}",
                       match->game.plies + 1, move_write(RULES_AMERICAN, match->move).text,
                       match->seq);
    else
        (void)snprintf(body, sizeof body, "{\"type\":\"%s-rematch\",\"seq\":%d}",
                       match->seat ? "accept" : "offer", match->seq);
    return snprintf(request, size,
                    "POST /api/v1/rooms%s%s%s HTTP/1.1\r\nHost: localhost\r\n"
                    "Authorization: Bearer %s\r\nIdempotency-Key: %d\r\n"
                    "Content-Type: application/json\r\nContent-Length: %zu\r\n\r\n%s",
                    match->seq ? "/" : "", match->code.text, paths[match->step], token, match->seq,
                    strlen(body), body);
}

static void finish_if_seen(Load *load, Match *match) {
    bool watched = match->seq > 2;
    if (!match->in_progress || !match->acknowledged ||
        (watched && match->streams[match->seat ^ 1].seq < match->seq))
        return;
    match->in_progress = false;
    load->in_progress--;
    STAILQ_INSERT_TAIL(&load->idle, match, next);
}

void match_take_reply(Load *load, Match *match, const char *body) {
    const char *id = strstr(body, "\"id\":\"");
    if (!id || !code_read(id + 6, CODE_LENGTH, &match->code))
        exit_with_error("a reply has no id: %s", body);
    if (match->step == STEP_MOVE) {
        text_format(&match->moves_played, "%s ", move_write(RULES_AMERICAN, match->move).text);
        if (!game_play(&match->game, match->move))
            exit_with_error("out of memory");
        load->moves++;
        match->step = game_outcome(&match->game).result ? STEP_OFFER : STEP_MOVE;
    } else if (match->step == STEP_ACCEPT) {
        game_rewind(&match->game, 0);
        match->game_number++;
        match->step = STEP_MOVE;
    } else {
        match->step++;
    }
    match->seq++;
    match->acknowledged = true;
    finish_if_seen(load, match);
}

void match_take_event(Load *load, Match *match, int seat, int seq) {
    Stream *stream = &match->streams[seat];
    if (seq != stream->seq + 1)
        exit_with_error("room %s: event %d came after %d", match->code.text, seq, stream->seq);
    stream->seq = seq;
    if (!match->in_progress || seat == match->seat || seq != match->seq + !match->acknowledged)
        return;
    int64_t steps = (clock_steady_us() - match->due_us) / LATENCY_STEP_US;
    load->latencies[steps < LATENCY_STEPS ? steps : LATENCY_STEPS - 1]++;
    finish_if_seen(load, match);
}
