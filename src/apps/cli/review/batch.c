#include "apps/cli/review/batch.h"

#include "apps/cli/review/checkpoint.h"
#include "apps/cli/review/report.h"
#include "game/pdn/reader.h"
#include "game/pdn/write.h"
#include "platform/assets/assets.h"
#include "platform/os/clock.h"
#include "platform/os/native_host.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_SUMMARY_ENTRIES = 10 };

typedef struct {
    ReviewBatch *batch;
    atomic_int next_job;
    atomic_int resumed_count;
    atomic_bool out_of_memory;
    atomic_bool checkpoint_failed;
    pthread_mutex_t lock; // guards the rest, each job's `is_done`, and standard output
    int done_count;
    int printed_count;
    Progress progress;
    PlayerSummary summary;
} BatchRun;

bool batch_add_game(ReviewBatch *batch, const PdnGame *game, int player_side) {
    if (batch->job_count == batch->job_capacity) {
        int capacity = batch->job_capacity ? 2 * batch->job_capacity : 64;
        ReviewJob *jobs = realloc(batch->jobs, (size_t)capacity * sizeof *jobs);
        if (!jobs) {
            return false;
        }
        batch->jobs = jobs;
        batch->job_capacity = capacity;
    }
    ReviewJob *job = &batch->jobs[batch->job_count++];
    *job = (ReviewJob){game->number, player_side};
    pdn_write_record(&job->pdn, &game->record);
    return !job->pdn.failed;
}

static void write_report(const ReviewBatch *batch, const GameReport *report, Text *output) {
    Numbering numbering = batch->arguments->numbering;
    if (batch->format == FORMAT_PDN) {
        write_annotated_pdn(output, report, numbering);
    } else if (batch->format == FORMAT_TEXT && batch->is_all) {
        write_review_line(output, report, numbering);
    } else {
        Text text = {0};
        if (batch->format == FORMAT_JSON) {
            write_review_json(&text, report, batch->is_all);
        } else {
            write_review_table(&text, report);
        }
        convert_move_text((Rules)report->record->start.rules, numbering, text_string(&text),
                          output);
        output->failed |= text.failed;
        text_free(&text);
    }
}

static ReviewSummary load_or_review(BatchRun *run, ReviewJob *job, const ReviewRequest *request,
                                    const Game *game, MoveReview *reviews) {
    if (!run->batch->is_all || game->plies == 0) {
        return game->plies ? review_game(request, game, reviews) : review_summarize(reviews, 0, 0);
    }
    bool has_path =
        checkpoint_get_path(&job->checkpoint_path, game, request->result, request->coach.nodes);
    const char *path = text_string(&job->checkpoint_path);
    ReviewSummary summary;
    if (has_path && checkpoint_load(path, game, reviews, &summary)) {
        run->resumed_count++;
        return summary;
    }
    summary = review_game(request, game, reviews);
    if (!has_path || !checkpoint_save(path, game, reviews, &summary)) {
        run->checkpoint_failed = true;
    }
    return summary;
}

// Prints every finished game that no unfinished one precedes.
static void finish_job(BatchRun *run, ReviewJob *job, const ReviewedGame *reviewed) {
    ReviewBatch *batch = run->batch;
    pthread_mutex_lock(&run->lock);
    job->is_done = true;
    if (job->player_side >= 0) {
        player_summary_add(&run->summary, reviewed);
    }
    while (run->printed_count < batch->job_count && batch->jobs[run->printed_count].is_done) {
        Text *output = &batch->jobs[run->printed_count++].output;
        progress_finish(&run->progress);
        (void)fputs(text_string(output), stdout);
        (void)fflush(stdout);
        text_free(output);
    }
    if (batch->is_all) {
        progress_update(&run->progress, (uint64_t)++run->done_count);
    }
    pthread_mutex_unlock(&run->lock);
}

static bool review_record(BatchRun *run, ReviewJob *job, const PdnRecord *record, Engine *engine) {
    Game game;
    if (!record_main_line(record, &game)) {
        return false;
    }
    const EngineData *engine_data = installed_engine_data((Rules)record->start.rules);
    ReviewRequest request = {{engine, *engine_data, run->batch->nodes}, record->result};
    MoveReview *reviews = calloc((size_t)game.plies + 1, sizeof *reviews);
    bool succeeded = reviews != NULL;
    if (succeeded) {
        ReviewSummary summary = load_or_review(run, job, &request, &game, reviews);
        write_report(run->batch, &(GameReport){job->number, record, &game, reviews, summary},
                     &job->output);
        succeeded = !job->output.failed;
        Side side = job->player_side == RED ? RED : BLACK;
        finish_job(run, job,
                   &(ReviewedGame){job->number, &game, side, record->result, reviews,
                                   summary.accuracy[side], engine_data->book});
    }
    free(reviews);
    game_free(&game);
    return succeeded;
}

static void run_worker(void *argument, int thread_index) {
    (void)thread_index;
    BatchRun *run = argument;
    Engine *engine = engine_create(REVIEW_HASH_BYTES);
    while (!run->out_of_memory && !ferror(stdout)) {
        int index = run->next_job++;
        if (index >= run->batch->job_count) {
            break;
        }
        ReviewJob *job = &run->batch->jobs[index];
        Bytes unread = {job->pdn.bytes, job->pdn.length};
        PdnReader *reader = pdn_reader_create(pdn_memory_source(&unread), RULES_AMERICAN);
        const PdnGame *game = reader ? pdn_read(reader) : NULL;
        if (!engine || !game || game->failed || !review_record(run, job, &game->record, engine)) {
            run->out_of_memory = true;
        }
        pdn_reader_destroy(reader);
    }
    engine_destroy(engine);
}

static void print_player_summary(BatchRun *run) {
    const ReviewBatch *batch = run->batch;
    Text text = {0};
    player_summary_finish(&run->summary, MAX_SUMMARY_ENTRIES);
    write_player_summary(&text, &run->summary, batch->player, batch->arguments->numbering);
    (void)fputs(text_string(&text), stdout);
    if (text.failed || run->summary.out_of_memory) {
        run->out_of_memory = true;
    }
    text_free(&text);
}

int batch_run(ReviewBatch *batch) {
    BatchRun run = {.batch = batch,
                    .lock = PTHREAD_MUTEX_INITIALIZER,
                    .progress = progress_start("Reviewing", (uint64_t)batch->job_count)};
    Host host = native_host(NULL);
    int thread_count =
        batch->thread_count < batch->job_count ? batch->thread_count : batch->job_count;
    host.run_parallel(host.context, thread_count, run_worker, &run);
    progress_finish(&run.progress);
    if (batch->player && batch->format == FORMAT_TEXT && !run.out_of_memory) {
        print_player_summary(&run);
    }
    player_summary_free(&run.summary);
    if (run.out_of_memory) {
        return command_fail(batch->arguments, "out of memory");
    }
    if (run.resumed_count > 0) {
        command_fail(batch->arguments, "note: %d of %d reviews were taken from checkpoints",
                     (int)run.resumed_count, batch->job_count);
    }
    if (run.checkpoint_failed) {
        command_fail(
            batch->arguments,
            "note: the data directory is not writable, so an interrupted run starts again");
    }
    bool is_complete = fflush(stdout) == 0 && !ferror(stdout);
    for (int index = 0; is_complete && batch->is_all && index < batch->job_count; index++) {
        (void)remove(text_string(&batch->jobs[index].checkpoint_path));
    }
    return is_complete ? STATUS_OK : STATUS_FAILURE;
}

void batch_free(ReviewBatch *batch) {
    for (int index = 0; index < batch->job_count; index++) {
        text_free(&batch->jobs[index].pdn);
        text_free(&batch->jobs[index].output);
        text_free(&batch->jobs[index].checkpoint_path);
    }
    free(batch->jobs);
}
