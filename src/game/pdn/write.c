#include "game/pdn/write.h"

#include "game/notation/notation.h"

#include <string.h>

enum { LINE_BYTES = 80 };

typedef struct {
    Text *text;
    size_t line_start;
    Text word;       // held back until it is known whether it fits the line
    bool after_open; // so the next word is joined to the parenthesis
    bool after_move;
    Numbering numbering;
} Body;

const char *pdn_result_text(Result result) {
    static const char *const TEXTS[] = {[RESULT_NONE] = "*",
                                        [RESULT_BLACK] = "1-0",
                                        [RESULT_RED] = "0-1",
                                        [RESULT_DRAW] = "1/2-1/2"};
    return TEXTS[result];
}

static void write_tag_value(Text *text, const char *value) {
    text_append(text, " \"");
    for (; *value; value++) {
        // The standard escapes only quotes, so a backslash is doubled only where it could mislead.
        if (*value == '"' || (*value == '\\' && strchr("\\\"", value[1]))) {
            text_append_char(text, '\\');
        }
        text_append_char(text, *value);
    }
    text_append(text, "\"]\n");
}

static void write_tag(Text *text, const char *name, const char *value) {
    text_append_char(text, '[');
    text_append(text, name);
    write_tag_value(text, value);
}

static void write_tags(Text *text, const PdnRecord *record, Numbering numbering) {
    bool is_tca = numbering == NUMBERING_TCA;
    for (int index = 0; index < record->tag_count; index++) {
        StoredTag tag = record->tags[index];
        const char *name = record_string(record, tag.name);
        const char *prefix = is_tca ? get_opposite_color_prefix(name) : NULL;
        text_append_char(text, '[');
        text_append(text, prefix ? prefix : "");
        text_append(text, name + (prefix ? strlen(prefix) : 0));
        write_tag_value(text, record_string(record, tag.value));
    }
    if (!record_tag(record, "Result")) {
        write_tag(text, "Result", pdn_result_text(record->result));
    }
    text_append(text, "[GameType \"");
    text_append_number(text, position_rule_set(&record->start)->pdn_game_type);
    text_append(text, "\"]\n");
    Position usual = position_start((Rules)record->start.rules);
    bool has_fen = !position_equal(&record->start, &usual);
    // From a set position a Thai game is legal in both numberings, and only a tag tells them apart.
    bool is_ambiguous = has_fen || (record_tag(record, "Rules") != NULL);
    if (is_tca || (is_ambiguous && position_rule_set(&usual)->black_starts_high)) {
        write_tag(text, "Numbering", numbering_name(numbering));
    }
    if (has_fen) {
        Position start = is_tca ? position_swapped(&record->start) : record->start;
        write_tag(text, "FEN", fen_write(&start).text);
    }
}

static void flush_word(Body *body) {
    if (body->word.length == 0) {
        return;
    }
    size_t used = body->text->length - body->line_start;
    // Other readers take a line that starts with these for a tag or a comment.
    bool may_start_line = !strchr("[%", body->word.bytes[0]);
    if (used > 0 && used + 1 + body->word.length > LINE_BYTES && may_start_line) {
        text_append_char(body->text, '\n');
        body->line_start = body->text->length;
    } else if (used > 0) {
        text_append_char(body->text, ' ');
    }
    text_append_bytes(body->text, body->word.bytes, body->word.length);
    body->text->failed |= body->word.failed;
    text_clear(&body->word);
}

static void start_word(Body *body, const char *start) {
    if (!body->after_open) {
        flush_word(body);
    }
    body->after_open = false;
    text_append(&body->word, start);
}

static void write_move(Body *body, const RecordWalk *walk, Move move, Side first, bool number_due) {
    const LineState *line = walk_line(walk);
    start_word(body, "");
    if (line->position.turn == BLACK || number_due) {
        text_append_number(&body->word, (line->ply + (first == RED)) / 2 + 1);
        text_append(&body->word, line->position.turn == BLACK ? ". " : "... ");
    }
    text_append(&body->word,
                move_write_numbered((Rules)line->position.rules, body->numbering, move).text);
}

static void write_comment(Body *body, const char *comment) {
    start_word(body, "{");
    for (const char *space; (space = strchr(comment, ' ')); comment = space + 1) {
        text_append_bytes(&body->word, comment, (size_t)(space - comment));
        flush_word(body);
    }
    text_append(&body->word, comment);
    text_append_char(&body->word, '}');
}

static void write_glyph(Body *body, int glyph) {
    if (body->after_move && glyph_marks(glyph)) {
        text_append(&body->word, glyph_marks(glyph));
    } else {
        start_word(body, "$");
        text_append_number(&body->word, glyph);
    }
}

bool pdn_write_record(Text *text, const PdnRecord *record) {
    return pdn_write_numbered(text, record, NUMBERING_PDN);
}

bool pdn_write_numbered(Text *text, const PdnRecord *record, Numbering numbering) {
    numbering = position_rule_set(&record->start)->black_starts_high ? numbering : NUMBERING_PDN;
    size_t start = text->length;
    write_tags(text, record, numbering);
    text_append_char(text, '\n');
    Body body = {.text = text, .line_start = text->length, .numbering = numbering};
    RecordWalk walk;
    walk_start(&walk, &record->start);
    bool number_due = true;
    for (int index = 0; index < record->item_count; index++) {
        PdnItem item = record->items[index];
        if (item.kind == ITEM_MOVE) {
            write_move(&body, &walk, item.move, record->start.turn, number_due);
        } else if (item.kind == ITEM_COMMENT) {
            write_comment(&body, record_string(record, item.comment));
        } else if (item.kind == ITEM_GLYPH) {
            write_glyph(&body, item.glyph);
        } else if (item.kind == ITEM_OPEN) {
            start_word(&body, "(");
            body.after_open = true;
        } else {
            text_append_char(&body.word, ')');
        }
        body.after_move = item.kind == ITEM_MOVE;
        number_due = !body.after_move && (number_due || item.kind != ITEM_GLYPH);
        walk_step(&walk, item);
    }
    start_word(&body, "*");
    flush_word(&body);
    text_append(text, "\n\n");
    text->failed |= record->out_of_memory;
    text_free(&body.word);
    return text->length - start <= PDN_MAX_GAME_BYTES && record->item_count <= PDN_MAX_ITEMS &&
           walk.lines[0].ply <= PDN_MAX_PLIES && record->tag_count <= PDN_MAX_TAGS;
}

void pdn_write_game(Text *text, const Game *game, const PdnTag *tags, int tag_count,
                    Result result) {
    PdnRecord record = {.start = game->positions[0], .result = result};
    for (int index = 0; index < tag_count; index++) {
        PdnTag tag = tags[index];
        if (tag.value) {
            record_add_tag(&record, tag.name, strlen(tag.name), tag.value, strlen(tag.value));
        }
    }
    for (int ply = 0; ply < game->plies; ply++) {
        record_add_item(&record, (PdnItem){ITEM_MOVE, .move = game->moves[ply]});
    }
    pdn_write_record(text, &record);
    record_free(&record);
}
