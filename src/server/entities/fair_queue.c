#include "server/entities/fair_queue.h"

void job_list_append(JobList *list, StoreJob *job) {
    job->next = NULL;
    *(list->first ? &list->last->next : &list->first) = job;
    list->last = job;
}

static Flow *get_flow(FairQueue *queue, const StoreJob *job) {
    return &queue->flows[job->client ? 1 + job->client % (FAIR_QUEUE_FLOWS - 1) : 0];
}

static bool is_empty(const Flow *flow) {
    return !flow->jobs[0].first && !flow->jobs[1].first;
}

void fair_queue_push(FairQueue *queue, StoreJob *job) {
    Flow *flow = get_flow(queue, job);
    if (is_empty(flow)) {
        // Idle time earns no credit.
        if (flow->used_us < queue->virtual_us)
            flow->used_us = queue->virtual_us;
        flow->next = queue->active;
        queue->active = flow;
    }
    job_list_append(&flow->jobs[job->is_costly], job);
}

StoreJob *fair_queue_take(FairQueue *queue) {
    Flow **best = NULL;
    for (Flow **link = &queue->active; *link; link = &(*link)->next)
        if (!(*link)->is_running && (!best || (*link)->used_us <= (*best)->used_us))
            best = link;
    if (!best)
        return NULL;
    Flow *flow = *best;
    JobList *list = &flow->jobs[!flow->jobs[0].first];
    StoreJob *job = list->first;
    list->first = job->next;
    job->next = NULL;
    if (is_empty(flow))
        *best = flow->next;
    if (flow->used_us > queue->virtual_us)
        queue->virtual_us = flow->used_us;
    flow->is_running = job->client != 0;
    return job;
}

void fair_queue_finish(FairQueue *queue, const StoreJob *job, int64_t elapsed_us) {
    Flow *flow = get_flow(queue, job);
    flow->used_us += elapsed_us + 1;
    flow->is_running = false;
}
