#include "server/entities/job_queue.h"

#include "platform/os/clock.h"
#include "platform/os/process.h"
#include "platform/os/socket.h"
#include "server/entities/fair_queue.h"

#include <stdlib.h>

enum { WORKER_THREADS = 3 };

// The database thread's reads, or its writes. The entity cache's jobs, which are the moves, all go
// into the next transaction. Other jobs follow them in fair order, for one time slice.
typedef struct {
    JobSource source;
    StoreWorker *worker;
    JobList entity_jobs;
    FairQueue other_jobs;
} Queue;

struct StoreWorker {
    Store *store;
    pthread_t threads[1 + WORKER_THREADS];
    int thread_count;
    Wakeup has_work; // a descriptor, since the store's thread also waits on PostgreSQL's socket
    Wakeup has_report;
    pthread_cond_t has_compute_job;
    pthread_mutex_t mutex; // guards the rest
    Queue reads;
    Queue writes;
    FairQueue compute_jobs;
    StoreReport report;
    bool ticks;
    bool stopping;
};

static void post_report(StoreWorker *worker, StoreReport *report) {
    if (!report->jobs && !report->write_outcome && !report->confirmed_ms &&
        !report->error.message[0] && !report->changed.keys.length && !report->changed.all &&
        !report->due.length)
        return;
    pthread_mutex_lock(&worker->mutex);
    report_merge(&worker->report, report);
    pthread_mutex_unlock(&worker->mutex);
    wakeup_signal(&worker->has_report);
}

static void wait_for_work(StoreWorker *worker) {
    wakeup_wait(&worker->has_work, store_descriptor(worker->store));
}

static StoreJob *take_other_job(JobSource *source) {
    Queue *queue = (Queue *)source;
    pthread_mutex_lock(&queue->worker->mutex);
    StoreJob *job = fair_queue_take(&queue->other_jobs);
    pthread_mutex_unlock(&queue->worker->mutex);
    return job;
}

static void finish_other_job(JobSource *source, const StoreJob *job, int64_t elapsed_us) {
    Queue *queue = (Queue *)source;
    pthread_mutex_lock(&queue->worker->mutex);
    fair_queue_finish(&queue->other_jobs, job, elapsed_us);
    pthread_mutex_unlock(&queue->worker->mutex);
}

// Runs one transaction, unless the queue is empty.
static void run_queue(StoreWorker *worker, Queue *queue, StoreReport *report) {
    pthread_mutex_lock(&worker->mutex);
    StoreJob *jobs = queue->entity_jobs.first;
    queue->entity_jobs.first = NULL;
    JobSource *source = queue->other_jobs.active ? &queue->source : NULL;
    pthread_mutex_unlock(&worker->mutex);
    if (jobs || source)
        (queue == &worker->reads ? store_read_from : store_write_from)(worker->store, jobs, source,
                                                                       report);
}

static bool has_other_jobs(StoreWorker *worker) {
    pthread_mutex_lock(&worker->mutex);
    bool has_jobs = worker->reads.other_jobs.active || worker->writes.other_jobs.active;
    pthread_mutex_unlock(&worker->mutex);
    return has_jobs;
}

static void *run_database_thread(void *argument) {
    StoreWorker *worker = argument;
    StoreReport report = {0};
    for (bool stopping = false, has_backlog = false; !stopping || has_backlog;
         has_backlog = has_other_jobs(worker)) {
        if (!has_backlog)
            wait_for_work(worker);
        pthread_mutex_lock(&worker->mutex);
        bool ticks = worker->ticks;
        worker->ticks = false;
        stopping = worker->stopping;
        pthread_mutex_unlock(&worker->mutex);
        // Reads go first and are reported at once, so that they do not wait for a sync.
        run_queue(worker, &worker->reads, &report);
        post_report(worker, &report);
        run_queue(worker, &worker->writes, &report);
        if (ticks) {
            post_report(worker, &report);
            store_tick(worker->store, &report);
        }
        store_listen(worker->store, &report);
        post_report(worker, &report);
    }
    return NULL;
}

// NULL once stopping, with nothing left.
static StoreJob *take_compute_job(StoreWorker *worker) {
    pthread_mutex_lock(&worker->mutex);
    StoreJob *job = NULL;
    while (!(job = fair_queue_take(&worker->compute_jobs)) && !worker->stopping)
        pthread_cond_wait(&worker->has_compute_job, &worker->mutex);
    if (job)
        job->outcome = worker->stopping ? JOB_FAILED : JOB_DONE;
    pthread_mutex_unlock(&worker->mutex);
    return job;
}

static void *run_worker_thread(void *argument) {
    StoreWorker *worker = argument;
    thread_lower_priority();
    for (StoreJob *job = NULL; (job = take_compute_job(worker));) {
        if (job->by_ms && clock_steady_ms() > job->by_ms)
            job->outcome = JOB_FAILED;
        int64_t started_us = clock_steady_us();
        if (job->outcome == JOB_DONE)
            job->work(NULL, job);
        pthread_mutex_lock(&worker->mutex);
        fair_queue_finish(&worker->compute_jobs, job, clock_steady_us() - started_us);
        pthread_cond_signal(&worker->has_compute_job); // the client's next job is eligible now
        pthread_mutex_unlock(&worker->mutex);
        post_report(worker, &(StoreReport){.jobs = job});
    }
    return NULL;
}

static bool start_threads(StoreWorker *worker) {
    int *count = &worker->thread_count;
    while (*count < 1 + WORKER_THREADS &&
           thread_start(&worker->threads[*count], *count ? run_worker_thread : run_database_thread,
                        worker))
        ++*count;
    return *count == 1 + WORKER_THREADS;
}

StoreWorker *worker_start(Store *store) {
    StoreWorker *worker = calloc(1, sizeof *worker);
    if (!worker)
        return NULL;
    worker->store = store;
    worker->reads.worker = worker->writes.worker = worker;
    worker->reads.source = worker->writes.source = (JobSource){take_other_job, finish_other_job};
    bool opened = wakeup_open(&worker->has_work);
    opened &= wakeup_open(&worker->has_report);
    pthread_mutex_init(&worker->mutex, NULL);
    pthread_cond_init(&worker->has_compute_job, NULL);
    if (opened && start_threads(worker))
        return worker;
    StoreReport report = {0};
    worker_stop(worker, &report);
    report_free(&report);
    return NULL;
}

static void enqueue(StoreWorker *worker, StoreJob *job) {
    Queue *queue =
        job->kind == JOB_READ || job->kind == JOB_QUERY ? &worker->reads : &worker->writes;
    if (job->kind == JOB_COMPUTE) {
        fair_queue_push(&worker->compute_jobs, job);
        pthread_cond_signal(&worker->has_compute_job);
    } else if (job->entity && !job->loading) {
        job_list_append(&queue->entity_jobs, job);
    } else {
        fair_queue_push(&queue->other_jobs, job);
    }
}

void worker_submit(StoreWorker *worker, StoreJob *jobs) {
    if (!jobs)
        return;
    pthread_mutex_lock(&worker->mutex);
    while (jobs) {
        StoreJob *job = jobs;
        jobs = job->next;
        enqueue(worker, job);
    }
    pthread_mutex_unlock(&worker->mutex);
    wakeup_signal(&worker->has_work);
}

void worker_tick(StoreWorker *worker) {
    pthread_mutex_lock(&worker->mutex);
    worker->ticks = true;
    pthread_mutex_unlock(&worker->mutex);
    wakeup_signal(&worker->has_work);
}

int worker_descriptor(const StoreWorker *worker) {
    return worker->has_report.descriptor;
}

void worker_collect(StoreWorker *worker, StoreReport *report) {
    wakeup_clear(&worker->has_report);
    pthread_mutex_lock(&worker->mutex);
    report_merge(report, &worker->report);
    pthread_mutex_unlock(&worker->mutex);
}

void worker_stop(StoreWorker *worker, StoreReport *report) {
    pthread_mutex_lock(&worker->mutex);
    worker->stopping = true;
    pthread_cond_broadcast(&worker->has_compute_job);
    pthread_mutex_unlock(&worker->mutex);
    wakeup_signal(&worker->has_work);
    for (int i = 0; i < worker->thread_count; i++)
        pthread_join(worker->threads[i], NULL);
    worker_collect(worker, report);
    wakeup_close(&worker->has_work);
    wakeup_close(&worker->has_report);
    pthread_cond_destroy(&worker->has_compute_job);
    pthread_mutex_destroy(&worker->mutex);
    free(worker);
}
