#include "platform/os/native_host.h"

#include "platform/os/clock.h"

#include <pthread.h>
#include <sched.h>
#include <stdlib.h>

// A deep search keeps a move list on the stack for each ply.
#define STACK_BYTES ((size_t)8 << 20)

typedef struct {
    pthread_t thread;
    HostJob job;
    void *argument;
    int index;
#ifdef __linux__
    cpu_set_t allowed;
#endif
} Worker;

// Linux may queue a new thread on its creator's processor and migrate it only after a short search
// has ended. The thread therefore starts on another processor, and then restores its affinity.
static void set_initial_affinity(Worker *worker, pthread_attr_t *attributes) {
#ifdef __linux__
    sched_getaffinity(0, sizeof worker->allowed, &worker->allowed);
    cpu_set_t others = worker->allowed;
    CPU_CLR(sched_getcpu(), &others);
    if (CPU_COUNT(&others) > 0)
        pthread_attr_setaffinity_np(attributes, sizeof others, &others);
#else
    (void)worker;
    (void)attributes;
#endif
}

static void *run_worker(void *argument) {
    Worker *worker = argument;
#ifdef __linux__
    sched_setaffinity(0, sizeof worker->allowed, &worker->allowed);
#endif
    worker->job(worker->argument, worker->index);
    return NULL;
}

static bool start_worker(Worker *worker) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    set_initial_affinity(worker, &attributes);
    bool started = pthread_create(&worker->thread, &attributes, run_worker, worker) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

// Jobs whose thread cannot be created run on the calling thread, after job 0.
static void run_parallel(void *context, int count, HostJob job, void *argument) {
    (void)context;
    if (count < 1)
        return;
    Worker *workers = calloc((size_t)count, sizeof *workers);
    int started = 1;
    for (; workers && started < count; started++) {
        workers[started] = (Worker){.job = job, .argument = argument, .index = started};
        if (!start_worker(&workers[started]))
            break;
    }
    job(argument, 0);
    for (int index = started; index < count; index++)
        job(argument, index);
    for (int index = 1; index < started; index++)
        pthread_join(workers[index].thread, NULL);
    free(workers);
}

static int64_t get_steady_ms(void *context) {
    (void)context;
    return clock_steady_ms();
}

static bool should_stop(void *context) {
    return context && atomic_load_explicit((atomic_bool *)context, memory_order_relaxed);
}

Host native_host(atomic_bool *stop) {
    return (Host){.context = (void *)stop,
                  .now_ms = get_steady_ms,
                  .should_stop = should_stop,
                  .run_parallel = run_parallel};
}
