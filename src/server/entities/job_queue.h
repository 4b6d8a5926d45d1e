// The threads behind the event loop: the database thread, and workers for slow computation.
//
// Group commit. A transaction costs one sync of the disk however many moves it holds, and a sync
// takes far longer than the SQL of a move. So the store's thread takes every job that has arrived,
// commits them as one, and only then reports them. Whatever arrives meanwhile makes up the next
// batch. Nothing waits on a timer: a quiet server commits each move at once, and the batches grow
// by themselves with the load. A failing statement undoes only its own job; a failing disk or
// connection fails the batch, which retries make safe.
#pragma once

#include "server/entities/store.h"

typedef struct StoreWorker StoreWorker;

// NULL if no thread can be had.
StoreWorker *worker_start(Store *store);

// The jobs are the worker's until a report gives them back.
void worker_submit(StoreWorker *worker, StoreJob *jobs);

// To be called every STORE_TICK_MS by the thread that takes requests, so that the service clock
// stops when that thread does.
void worker_tick(StoreWorker *worker);

// Readable when there is something to collect.
int worker_descriptor(const StoreWorker *worker);
void worker_collect(StoreWorker *worker, StoreReport *report);

// Waits for the jobs under way, and adds them to the report. The store is the caller's again.
void worker_stop(StoreWorker *worker, StoreReport *report);
