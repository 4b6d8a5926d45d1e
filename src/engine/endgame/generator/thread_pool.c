#include "engine/endgame/generator/thread_pool.h"

#include <stdatomic.h>

typedef struct {
    const ThreadPool *pool;
    size_t count;
    PoolTask task;
    void *argument;
    atomic_size_t next;
    _Atomic uint64_t unreported;
    _Atomic GeneratorStatus status;
} TaskQueue;

static void report_progress(TaskQueue *queue) {
    uint64_t work = atomic_exchange(&queue->unreported, 0);
    if (queue->pool->on_progress) {
        queue->pool->on_progress(queue->pool->progress_context, work);
    }
}

static void run_tasks(void *argument, int thread) {
    TaskQueue *queue = argument;
    const Host *host = &queue->pool->host;
    for (size_t task; queue->status == GENERATOR_DONE && (task = queue->next++) < queue->count;) {
        if (host->should_stop && host->should_stop(host->context)) {
            queue->status = GENERATOR_STOPPED;
            return;
        }
        uint64_t work = queue->task(queue->argument, task);
        if (!work) {
            queue->status = GENERATOR_NO_MEMORY;
        }
        queue->unreported += work;
        if (thread == 0) {
            report_progress(queue);
        }
    }
}

GeneratorStatus thread_pool_run(const ThreadPool *pool, size_t count, PoolTask task,
                                void *argument) {
    TaskQueue queue = {.pool = pool, .count = count, .task = task, .argument = argument};
    if (pool->host.run_parallel && pool->threads > 1 && count > 1) {
        pool->host.run_parallel(pool->host.context, pool->threads, run_tasks, &queue);
    } else {
        run_tasks(&queue, 0);
    }
    report_progress(&queue);
    return queue.status;
}
