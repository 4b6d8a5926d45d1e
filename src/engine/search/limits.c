// The node, time and stop limits of a search.
#include "engine/search/thread.h"

// About a tenth of a millisecond.
enum { NODES_BETWEEN_CHECKS = 1024 };

int64_t get_elapsed_ms(const SharedSearch *search) {
    const Host *host = &search->request->host;
    return host->now_ms ? host->now_ms(host->context) - search->started_ms : 0;
}

uint64_t count_total_nodes(const SharedSearch *search) {
    uint64_t total = 0;
    for (int index = 0; index < search->thread_count; index++) {
        total += __atomic_load_n(&search->threads[index]->reported_nodes, __ATOMIC_RELAXED);
    }
    return total;
}

void check_limits(SearchThread *thread) {
    SharedSearch *search = thread->search;
    const SearchRequest *request = search->request;
    __atomic_store_n(&thread->reported_nodes, thread->nodes, __ATOMIC_RELAXED);
    thread->next_check = thread->nodes + NODES_BETWEEN_CHECKS;
    if (thread->index > 0) {
        thread->stopped = __atomic_load_n(&search->stop, __ATOMIC_RELAXED);
        return;
    }
    if (request->nodes > thread->nodes && request->nodes < thread->next_check) {
        thread->next_check = request->nodes;
    }
    thread->stopped =
        thread->stopped ||
        (thread->completed_depth > 0 &&
         ((request->nodes && count_total_nodes(search) >= request->nodes) ||
          (request->time_ms && get_elapsed_ms(search) >= request->time_ms) ||
          (request->host.should_stop && request->host.should_stop(request->host.context))));
}
