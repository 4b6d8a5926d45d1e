// Writes a reviewed game as annotated PDN.
#include "apps/cli/review/report.h"
#include "game/pdn/write.h"
#include "platform/i18n/catalog.h"

#include <string.h>

static const int GLYPHS[GRADE_COUNT] = {
    [GRADE_INACCURACY] = 6, [GRADE_MISTAKE] = 2, [GRADE_BLUNDER] = 4};

static bool is_item_kind(const PdnRecord *record, int index, PdnItemKind kind) {
    return index < record->item_count && record->items[index].kind == kind;
}

static void copy_item(PdnRecord *target, const PdnRecord *source, PdnItem item) {
    if (item.kind == ITEM_COMMENT) {
        const char *comment = record_string(source, item.comment);
        record_add_comment(target, comment, strlen(comment));
    } else {
        record_add_item(target, item);
    }
}

// Whether a variation on the main line's move at item `move_index` starts with `move`.
static bool has_variation(const PdnRecord *record, int move_index, Move move) {
    int depth = 0;
    bool awaits_first_move = false;
    for (int index = move_index + 1; index < record->item_count; index++) {
        PdnItem item = record->items[index];
        depth += (item.kind == ITEM_OPEN) - (item.kind == ITEM_CLOSE);
        awaits_first_move |= item.kind == ITEM_OPEN && depth == 1;
        if (item.kind != ITEM_MOVE) {
            continue;
        }
        if (depth == 0 || (awaits_first_move && move_same_effect(item.move, move))) {
            return depth > 0;
        }
        awaits_first_move = false;
    }
    return false;
}

// Adds nothing that the record has already, so that annotating twice gives the same text.
static void add_verdict(PdnRecord *target, const GameReport *report, int move_index, int ply) {
    const MoveReview *review = &report->reviews[ply];
    if (review->grade < GRADE_INACCURACY ||
        has_variation(report->record, move_index, review->best)) {
        return;
    }
    Text comment = {0};
    text_append(&comment, review->decides ? "The losing move. " : "");
    if (review->why.code > WHY_LINE) {
        Message reason = why_message(&report->game->positions[ply], &review->why);
        text_append(&comment, english(&reason).text);
    }
    record_add_comment(target, text_string(&comment), comment.length);
    target->out_of_memory |= comment.failed;
    text_free(&comment);
    record_add_item(target, (PdnItem){ITEM_OPEN});
    record_add_item(target, (PdnItem){ITEM_MOVE, .move = review->best});
    record_add_item(target, (PdnItem){ITEM_CLOSE});
}

void write_annotated_pdn(Text *text, const GameReport *report, Numbering numbering) {
    const PdnRecord *source = report->record;
    PdnRecord target = {.start = source->start, .result = source->result};
    for (int index = 0; index < source->tag_count; index++) {
        const char *name = record_string(source, source->tags[index].name);
        const char *value = record_string(source, source->tags[index].value);
        record_add_tag(&target, name, strlen(name), value, strlen(value));
    }
    int depth = 0;
    int ply = 0;
    for (int index = 0; index < source->item_count; index++) {
        PdnItem item = source->items[index];
        depth += (item.kind == ITEM_OPEN) - (item.kind == ITEM_CLOSE);
        copy_item(&target, source, item);
        if (item.kind != ITEM_MOVE || depth > 0) {
            continue;
        }
        int move_index = index;
        int glyph = GLYPHS[report->reviews[ply].grade];
        if (glyph && !is_item_kind(source, index + 1, ITEM_GLYPH)) {
            record_add_item(&target, (PdnItem){ITEM_GLYPH, .glyph = glyph});
        }
        while (is_item_kind(source, index + 1, ITEM_GLYPH) ||
               is_item_kind(source, index + 1, ITEM_COMMENT)) {
            copy_item(&target, source, source->items[++index]);
        }
        add_verdict(&target, report, move_index, ply++);
    }
    pdn_write_numbered(text, &target, numbering);
    record_free(&target);
}
