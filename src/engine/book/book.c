#include "engine/book/book.h"

#include "base/bytes.h"
#include "game/rules/movegen.h"

#include <stdlib.h>
#include <string.h>

enum { BOOK_VERSION = 2 };

static const char DAMAGED[] = "the book is damaged";

typedef struct {
    uint64_t key;
    uint32_t first_entry;
    uint8_t count;
    uint8_t ply;
    bool forced;
} BookNode;

struct Book {
    BookEntry *entries;
    BookNode *nodes; // by key
    size_t node_count;
};

BookHeader book_header(Rules rules, const BookEntry *entries, size_t count) {
    return (BookHeader){.magic = {'M', 'K', 'B', 'K'},
                        .version = BOOK_VERSION,
                        .rules = (uint16_t)rules,
                        .count = (uint32_t)count,
                        .checksum = crc32_of(entries, count * sizeof *entries)};
}

static const char *check_file(Rules rules, const unsigned char *bytes, size_t size) {
    BookHeader header;
    if (size < sizeof header || memcmp(bytes, "MKBK", sizeof header.magic) != 0) {
        return "not a Makhos book";
    }
    memcpy(&header, bytes, sizeof header);
    if (header.version != BOOK_VERSION) {
        return "the book is for another version of Makhos";
    }
    if (header.rules != rules) {
        return "the book is for another rule set";
    }
    size -= sizeof header;
    bool is_intact = size > 0 && size == (uint64_t)header.count * sizeof(BookEntry) &&
                     header.checksum == crc32_of(bytes + sizeof header, size);
    return is_intact ? NULL : DAMAGED;
}

static int compare_nodes(const void *first, const void *second) {
    uint64_t left = ((const BookNode *)first)->key;
    uint64_t right = ((const BookNode *)second)->key;
    return (left > right) - (left < right);
}

// Replays the entries to compute the keys. `book->nodes` and `queue` must hold every position.
static bool index_nodes(Book *book, size_t entry_count, Position *queue) {
    size_t entry = 0;
    size_t queued = 1;
    for (; book->node_count < queued; book->node_count++) {
        const Position *position = &queue[book->node_count];
        BookNode *node = &book->nodes[book->node_count];
        MoveList list;
        distinct_moves(position, &list);
        *node = (BookNode){position_key(position), (uint32_t)entry, 0, node->ply, list.count == 1};
        for (int choice = 0; !(choice & BOOK_LAST); entry++, node->count++) {
            if (entry == entry_count || node->count == MAX_BOOK_MOVES) {
                return false;
            }
            choice = book->entries[entry].choice;
            if ((choice & BOOK_MOVE_INDEX) >= list.count) {
                return false;
            }
            if (choice & BOOK_OPENS) {
                book->nodes[queued].ply = (uint8_t)(node->ply + 1);
                queue[queued++] = position_after(position, list.moves[choice & BOOK_MOVE_INDEX]);
            }
        }
    }
    qsort(book->nodes, book->node_count, sizeof(BookNode), compare_nodes);
    return entry == entry_count;
}

static const char *read_entries(Book *book, Rules rules, const BookEntry *entries, size_t count) {
    size_t positions = 1;
    for (size_t entry = 0; entry < count; entry++) {
        positions += (entries[entry].choice & BOOK_OPENS) != 0;
    }
    book->entries = malloc(count * sizeof *entries);
    book->nodes = calloc(positions, sizeof(BookNode));
    Position *queue = malloc(positions * sizeof *queue);
    const char *error = "out of memory";
    if (book->entries && book->nodes && queue) {
        memcpy(book->entries, entries, count * sizeof *entries);
        queue[0] = position_start(rules);
        error = index_nodes(book, count, queue) ? NULL : DAMAGED;
    }
    free(queue);
    return error;
}

Book *book_load(Rules rules, const void *bytes, size_t size, const char **error) {
    *error = check_file(rules, bytes, size);
    if (*error) {
        return NULL;
    }
    Book *book = calloc(1, sizeof *book);
    const BookEntry *entries = (const BookEntry *)((const char *)bytes + sizeof(BookHeader));
    size_t count = (size - sizeof(BookHeader)) / sizeof *entries;
    *error = book ? read_entries(book, rules, entries, count) : "out of memory";
    if (*error) {
        book_destroy(book);
        return NULL;
    }
    return book;
}

void book_destroy(Book *book) {
    if (book) {
        free(book->entries);
        free(book->nodes);
        free(book);
    }
}

static int get_moves_within(const Book *book, const Position *position, int plies,
                            BookMove *moves) {
    BookNode target = {.key = position_key(position)};
    const BookNode *node =
        book ? bsearch(&target, book->nodes, book->node_count, sizeof target, compare_nodes) : NULL;
    if (!node || node->ply >= plies) {
        return 0;
    }
    MoveList list;
    distinct_moves(position, &list);
    for (int index = 0; index < node->count; index++) {
        BookEntry entry = book->entries[node->first_entry + (size_t)index];
        moves[index] = (BookMove){list.moves[entry.choice & BOOK_MOVE_INDEX], entry.score,
                                  entry.choice & BOOK_SOUND, entry.choice & BOOK_PLAYED};
    }
    return node->count;
}

int book_moves(const Book *book, const Position *position, BookMove moves[MAX_BOOK_MOVES]) {
    return get_moves_within(book, position, WHOLE_BOOK, moves);
}

Move book_move(const Book *book, const Position *position, int plies, uint64_t seed) {
    BookMove moves[MAX_BOOK_MOVES];
    int count = get_moves_within(book, position, plies, moves);
    uint32_t played = 0;
    for (int index = 0; index < count; index++) {
        if (moves[index].played) {
            moves[played++] = moves[index];
        }
    }
    Random random = {seed ^ position_key(position)};
    return played ? moves[random_below(&random, played)].move : NO_MOVE;
}
