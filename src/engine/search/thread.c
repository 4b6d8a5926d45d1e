// What a search thread derives from its SearchRequest.
#include "engine/search/thread.h"

void get_root_moves(const SearchRequest *request, MoveList *list) {
    distinct_moves(history_current(request->history), list);
    if (request->only_count > 0) {
        int count = 0;
        for (int index = 0; index < list->count; index++) {
            for (int other = 0; other < request->only_count; other++) {
                if (move_same_effect(list->moves[index], request->only[other])) {
                    list->moves[count++] = request->only[other];
                    break;
                }
            }
        }
        list->count = count;
    }
}

int get_multipv_count(const SearchRequest *request, int moves) {
    int lines = request->lines < 1 ? 1 : request->lines > MAX_LINES ? MAX_LINES : request->lines;
    return lines < moves ? lines : moves;
}

int get_probe_limit(const SearchRequest *request) {
    int max = request->engine_data.tables ? tables_max_pieces(request->engine_data.tables) : 0;
    return request->table_pieces && request->table_pieces < max ? request->table_pieces : max;
}
