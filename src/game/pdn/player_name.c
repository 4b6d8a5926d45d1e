#include "game/pdn/player_name.h"

#include "game/notation/characters.h"

#include <string.h>

enum { MAX_WORDS = 8, MAX_INITIALS = 3 };

typedef struct {
    const char *start;
    size_t size;
} Word;

static int split_words(const char *text, Word words[MAX_WORDS]) {
    static const char SEPARATORS[] = " ,.-()";
    int count = 0;
    while (count < MAX_WORDS && *(text += strspn(text, SEPARATORS))) {
        words[count] = (Word){text, strcspn(text, SEPARATORS)};
        text += words[count++].size;
    }
    return count;
}

static bool words_equal(Word first, Word second) {
    size_t index = 0;
    while (index < first.size && index < second.size &&
           lower_case(first.start[index]) == lower_case(second.start[index])) {
        index++;
    }
    return index == first.size && index == second.size;
}

// One letter, or a few capitals such as "MF".
static bool is_initials(Word word) {
    return word.size == (size_t)character_at(word.start).width ||
           (word.size <= MAX_INITIALS &&
            strspn(word.start, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") >= word.size);
}

static bool initials_match(Word first, Word second) {
    first.size = (size_t)character_at(first.start).width;
    second.size = (size_t)character_at(second.start).width;
    return words_equal(first, second);
}

// Marks the first unused word of `name` that matches `word`, and returns whether there was one.
static bool claim_word(Word word, const Word *name, int name_count, bool by_initial,
                       bool *is_used) {
    for (int index = 0; index < name_count; index++) {
        bool matches = by_initial ? (is_initials(word) || is_initials(name[index])) &&
                                        initials_match(word, name[index])
                                  : words_equal(word, name[index]);
        if (matches && !is_used[index]) {
            is_used[index] = true;
            return true;
        }
    }
    return false;
}

bool player_name_matches(const char *query, const char *name) {
    Word query_words[MAX_WORDS];
    Word name_words[MAX_WORDS];
    int query_count = split_words(query, query_words);
    int name_count = split_words(name, name_words);
    bool is_used[MAX_WORDS] = {0};
    bool is_matched[MAX_WORDS] = {0};
    bool has_full_word = false;
    for (int index = 0; index < query_count; index++) {
        Word word = query_words[index];
        is_matched[index] = claim_word(word, name_words, name_count, false, is_used);
        has_full_word |= is_matched[index] && word.size > 1;
    }
    // In "Tinsley, Marion F" the middle names come last.
    bool is_surname_first = strchr(query, ',') != NULL;
    for (int index = 0; index < query_count && has_full_word; index++) {
        bool is_middle_name = is_surname_first ? index >= 2 : index > 0 && index < query_count - 1;
        if (!is_matched[index] && !is_middle_name &&
            !claim_word(query_words[index], name_words, name_count, true, is_used)) {
            return false;
        }
    }
    return has_full_word;
}
