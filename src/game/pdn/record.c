#include "game/pdn/record.h"

#include "game/notation/characters.h"

#include <stdlib.h>
#include <string.h>

void record_clear(PdnRecord *record) {
    record->result = RESULT_NONE;
    record->tag_count = 0;
    record->item_count = 0;
    record->out_of_memory = false;
    text_clear(&record->strings);
}

void record_free(PdnRecord *record) {
    free(record->items);
    text_free(&record->strings);
    *record = (PdnRecord){0};
}

static size_t add_string(PdnRecord *record, const char *bytes, size_t size) {
    size_t offset = record->strings.length;
    append_clean(&record->strings, bytes, size);
    text_append_char(&record->strings, '\0');
    record->out_of_memory |= record->strings.failed;
    return offset;
}

bool record_add_tag(PdnRecord *record, const char *name, size_t name_size, const char *value,
                    size_t value_size) {
    StoredTag tag = {.name = add_string(record, name, name_size)};
    tag.value = add_string(record, value, value_size);
    if (record->out_of_memory || !*record_string(record, tag.value)) {
        return true;
    }
    char *stored_name = record->strings.bytes + tag.name;
    if (*stored_name >= 'a' && *stored_name <= 'z') {
        *stored_name = (char)(*stored_name - 'a' + 'A');
    }
    for (int index = 0; index < record->tag_count; index++) {
        StoredTag earlier = record->tags[index];
        if (strcmp(record_string(record, earlier.name), stored_name) == 0 &&
            strcmp(record_string(record, earlier.value), record_string(record, tag.value)) == 0) {
            return true;
        }
    }
    if (record->tag_count == PDN_TAG_CAPACITY) {
        return false;
    }
    record->tags[record->tag_count++] = tag;
    return true;
}

void record_add_comment(PdnRecord *record, const char *comment, size_t size) {
    size_t offset = add_string(record, comment, size);
    if (record->out_of_memory || !*record_string(record, offset)) {
        return;
    }
    // PDN has no way to escape a brace.
    for (char *brace = record->strings.bytes + offset; (brace = strpbrk(brace, "{}"));) {
        *brace = *brace == '{' ? '(' : ')';
    }
    record_add_item(record, (PdnItem){ITEM_COMMENT, .comment = offset});
}

void record_add_item(PdnRecord *record, PdnItem item) {
    if (record->item_count == record->item_capacity) {
        int capacity = record->item_capacity ? record->item_capacity * 2 : 256;
        PdnItem *items = realloc(record->items, (size_t)capacity * sizeof *items);
        if (!items) {
            record->out_of_memory = true;
            return;
        }
        record->items = items;
        record->item_capacity = capacity;
    }
    record->items[record->item_count++] = item;
}

const char *record_tag(const PdnRecord *record, const char *name) {
    for (int index = 0; index < record->tag_count; index++) {
        if (same_word(record_string(record, record->tags[index].name), name)) {
            return record_string(record, record->tags[index].value);
        }
    }
    return NULL;
}

void record_remove_tag(PdnRecord *record, const char *name) {
    int kept_count = 0;
    for (int index = 0; index < record->tag_count; index++) {
        if (!same_word(record_string(record, record->tags[index].name), name)) {
            record->tags[kept_count++] = record->tags[index];
        }
    }
    record->tag_count = kept_count;
}

const char *record_get_player(const PdnRecord *record, Side side) {
    const char *name = record_tag(record, side == BLACK ? "Black" : "White");
    return name ? name
                : record_tag(record, side == BLACK ? "P1" : "P2"); // as playstrategy.org writes
}

const char *get_opposite_color_prefix(const char *name) {
    if (starts_with_word(name, "Black")) {
        return "White";
    }
    return starts_with_word(name, "White") ? "Black" : NULL;
}

void record_swap_players(PdnRecord *record) {
    for (int index = 0; index < record->tag_count; index++) {
        char *name = record->strings.bytes + record->tags[index].name;
        for (const char *prefix = get_opposite_color_prefix(name); prefix && *prefix;) {
            *name++ = *prefix++;
        }
    }
}

bool record_main_line(const PdnRecord *record, Game *game) {
    if (!game_init(game, &record->start)) {
        return false;
    }
    int depth = 0;
    for (int index = 0; index < record->item_count; index++) {
        PdnItem item = record->items[index];
        depth += (item.kind == ITEM_OPEN) - (item.kind == ITEM_CLOSE);
        if (item.kind == ITEM_MOVE && depth == 0 && !game_play(game, item.move)) {
            game_free(game);
            return false;
        }
    }
    return true;
}

const char *glyph_marks(int glyph) {
    static const char *const MARKS[] = {NULL, "!", "?", "!!", "??", "!?", "?!"};
    return glyph >= 0 && glyph < (int)(sizeof MARKS / sizeof *MARKS) ? MARKS[glyph] : NULL;
}

void walk_start(RecordWalk *walk, const Position *start) {
    walk->depth = 0;
    walk->lines[0] = (LineState){.position = *start};
}

bool walk_step(RecordWalk *walk, PdnItem item) {
    LineState *line = &walk->lines[walk->depth];
    if (item.kind == ITEM_MOVE) {
        line->previous = line->position;
        line->position = position_after(&line->previous, item.move);
        line->ply++;
        line->has_move = true;
    } else if (item.kind == ITEM_OPEN) {
        if (!line->has_move || walk->depth == PDN_MAX_NESTING) {
            return false;
        }
        walk->lines[++walk->depth] = (LineState){.position = line->previous, .ply = line->ply - 1};
    } else if (item.kind == ITEM_CLOSE) {
        if (walk->depth == 0) {
            return false;
        }
        walk->depth--;
    }
    return true;
}
