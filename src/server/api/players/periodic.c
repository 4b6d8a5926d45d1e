#include "server/api/players/periodic.h"

#include "platform/os/clock.h"

enum { TASK_POLL, TASK_WRITE, TASK_COMPUTE, TASK_STORE_RESULT, TASK_STEP_COUNT };

// Sets the next step. The event loop reads it only after the job is done.
static bool run_step(Database *database, Job *job) {
    PeriodicTask *task = (PeriodicTask *)job;
    bool continues = true;
    if (task->step == TASK_POLL) {
        continues = task->has_work(database);
    } else if (task->step == TASK_WRITE) {
        task->write(database);
        continues = task->compute != NULL;
    } else if (task->step == TASK_COMPUTE) {
        task->compute();
    } else {
        task->store_result(database);
    }
    task->next_step = continues ? (task->step + 1) % TASK_STEP_COUNT : TASK_POLL;
    return true;
}

static void on_step_done(Job *job, bool succeeded) {
    PeriodicTask *task = (PeriodicTask *)job;
    task->is_running = false;
    task->step = succeeded ? task->next_step : TASK_POLL;
}

void periodic_task_tick(Server *server, PeriodicTask *task) {
    static const Job jobs[TASK_STEP_COUNT] = {{JOB_TYPE_READ, run_step, on_step_done},
                                              {JOB_TYPE_WRITE, run_step, on_step_done},
                                              {JOB_TYPE_COMPUTE, run_step, on_step_done},
                                              {JOB_TYPE_WRITE, run_step, on_step_done}};
    int64_t now = clock_steady_ms();
    if (task->is_running || (task->step == TASK_POLL && now - task->started_ms < task->interval_ms))
        return;
    if (task->step == TASK_POLL)
        task->started_ms = now;
    task->job = jobs[task->step];
    task->is_running = true;
    job_submit(server, &task->job);
}
