// Grows a book. Each search goes into a journal, from which a later run carries on.
#include "apps/lab/training/book_tree.h"
#include "apps/lab/training/files.h"
#include "game/rules/movegen.h"
#include "platform/os/clock.h"
#include "platform/os/native_host.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

// Scores are backed up after each round of searches, which is a small share of the book so far.
enum { HASH_BYTES = 16 << 20, ROUND_SHARE = 40, LARGEST_ROUND = 256 };

typedef struct {
    BookTree *tree;
    Engine *engine;
    SearchRequest request;
    FILE *journal;
} BookBuilder;

static bool is_well_formed(const SearchRecord *searched, Rules rules) {
    if (searched->position.rules != rules || searched->position.turn > RED ||
        searched->position.kings || searched->count > MAX_BOOK_MOVES) {
        return false;
    }
    MoveList list;
    distinct_moves(&searched->position, &list);
    bool legal = searched->count > 0;
    for (int index = 0; index < searched->count; index++) {
        legal &= searched->entries[index].choice < list.count;
    }
    return legal;
}

// These return NULL, or an error message.
static const char *resume(BookBuilder *builder, Rules rules) {
    off_t read = 0;
    for (SearchRecord old; fread(&old, sizeof old, 1, builder->journal) == 1; read += sizeof old) {
        if (!is_well_formed(&old, rules)) {
            return "not a journal of this rule set's book";
        }
        if (!book_tree_add(builder->tree, &old)) {
            return "out of memory";
        }
    }
    // An interrupted run may have left half a record.
    bool ready =
        ftruncate(fileno(builder->journal), read) == 0 && fseek(builder->journal, 0, SEEK_END) == 0;
    return ready ? NULL : strerror(errno);
}

static SearchRecord search_leaf(BookBuilder *builder, const Leaf *leaf) {
    SearchResult result;
    builder->request.history = history_of(&leaf->position);
    builder->request.lines = leaf->lines;
    engine_search(builder->engine, &builder->request, &result);
    MoveList list;
    distinct_moves(&leaf->position, &list);
    SearchRecord searched = {.position = leaf->position};
    for (const Line *line = result.lines; line < result.lines + result.line_count; line++) {
        int score = line->score > MAX_BOOK_SCORE    ? MAX_BOOK_SCORE
                    : line->score < -MAX_BOOK_SCORE ? -MAX_BOOK_SCORE
                                                    : line->score;
        for (int index = 0; index < list.count; index++) {
            if (list.moves[index] == line->moves[0]) {
                searched.entries[searched.count++] = (BookEntry){(uint8_t)index, (int8_t)score};
            }
        }
    }
    return searched;
}

static const char *grow(BookBuilder *builder, size_t requested) {
    atomic_bool *stop = stop_on_interrupt();
    Progress progress = progress_start("book", requested);
    for (size_t count = 1; count > 0 && book_tree_size(builder->tree) < requested && !*stop;) {
        Leaf leaves[LARGEST_ROUND];
        size_t round = 1 + book_tree_size(builder->tree) / ROUND_SHARE;
        count =
            book_tree_leaves(builder->tree, leaves, round < LARGEST_ROUND ? round : LARGEST_ROUND);
        for (size_t index = 0; index < count && book_tree_size(builder->tree) < requested && !*stop;
             index++) {
            SearchRecord searched = search_leaf(builder, &leaves[index]);
            if (fwrite(&searched, sizeof searched, 1, builder->journal) != 1) {
                return strerror(errno);
            }
            if (!book_tree_add(builder->tree, &searched)) {
                return "out of memory";
            }
            progress_update(&progress, book_tree_size(builder->tree));
        }
    }
    progress_finish(&progress);
    return NULL;
}

static int save(const Arguments *arguments, BookTree *tree) {
    Text entries = {0};
    book_tree_write(tree, &entries);
    BookHeader header = book_header(arguments->rules, (const BookEntry *)entries.bytes,
                                    entries.length / sizeof(BookEntry));
    int status = entries.failed ? command_fail(arguments, "out of memory")
                                : save_with_header(arguments, arguments->operands[0],
                                                   (Bytes){&header, sizeof header},
                                                   (Bytes){entries.bytes, entries.length});
    text_free(&entries);
    return status;
}

static int run(const Arguments *arguments) {
    BookBuilder builder = {.request = {.soft_nodes = (uint64_t)flag_number(arguments, "nodes")}};
    if (load_engine_data_from_flag(arguments, "network", &builder.request.engine_data) !=
        STATUS_OK) {
        return STATUS_FAILURE;
    }
    // Not a tight limit: with several lines, a depth that is cut short is wasted.
    builder.request.nodes = 8 * builder.request.soft_nodes;
    const char *path = flag_text(arguments, "journal");
    builder.journal = path ? fopen(path, "a+b") : tmpfile();
    if (!builder.journal) {
        return command_fail(arguments, "cannot open the journal: %s", strerror(errno));
    }
    builder.tree = book_tree_create(arguments->rules);
    builder.engine = engine_create(HASH_BYTES);
    const char *error =
        builder.tree && builder.engine ? resume(&builder, arguments->rules) : "out of memory";
    error = error ? error : grow(&builder, (size_t)flag_number(arguments, "positions"));
    if (fclose(builder.journal) != 0 && !error) {
        error = strerror(errno);
    }
    int status = error ? command_fail(arguments, "%s: %s", path ? path : "the journal", error)
                       : save(arguments, builder.tree);
    engine_destroy(builder.engine);
    book_tree_destroy(builder.tree);
    return status;
}

const Command book_command = {
    .name = "book",
    .summary = "Grow an opening book by drop-out expansion",
    .details = "With --journal, an interrupted run resumes, and a finished book can be grown.",
    .example = "makhos-lab book --positions 30000 --journal book.journal data/american/book.bin",
    .operands = "FILE",
    .flags = FLAGS({.name = "positions",
                    .value = "N",
                    .help = "how many to search",
                    .fallback = "250",
                    .min = 1,
                    .max = 10000000},
                   {.name = "nodes",
                    .value = "N",
                    .help = "search effort for each",
                    .fallback = "500000",
                    .min = 1,
                    .max = INT32_MAX},
                   {.name = "journal", .value = "FILE", .help = "where to keep the searches"},
                   NETWORK_FLAG),
    .takes = TAKES_RULES,
    .run = run,
};
