#include "server/entities/fair_queue.h"
#include "support/positions.h"

enum { FLOODER = 1, OTHER = 2, FLOOD_SIZE = 100, JOB_US = 50000 };

static FairQueue queue;
static StoreJob flood[FLOOD_SIZE];

static int queue_flood(void **state) {
    (void)state;
    queue = (FairQueue){0};
    for (int i = 0; i < FLOOD_SIZE; i++) {
        flood[i] = (StoreJob){.client = FLOODER, .is_costly = true};
        fair_queue_push(&queue, &flood[i]);
    }
    return 0;
}

static StoreJob *run_next_job(int64_t elapsed_us) {
    StoreJob *job = fair_queue_take(&queue);
    assert_non_null(job);
    fair_queue_finish(&queue, job, elapsed_us);
    return job;
}

static void another_client_goes_before_the_rest_of_a_flood(void **state) {
    (void)state;
    assert_ptr_equal(run_next_job(JOB_US), &flood[0]);
    StoreJob others[3];
    for (int i = 0; i < 3; i++) {
        others[i] = (StoreJob){.client = OTHER};
        fair_queue_push(&queue, &others[i]);
    }
    for (int i = 0; i < 3; i++)
        assert_ptr_equal(run_next_job(100), &others[i]);
    assert_ptr_equal(run_next_job(JOB_US), &flood[1]);
}

static void a_client_has_one_job_running_and_its_cheap_jobs_go_first(void **state) {
    (void)state;
    StoreJob cheap = {.client = FLOODER};
    StoreJob *running = fair_queue_take(&queue);
    fair_queue_push(&queue, &cheap);
    assert_null(fair_queue_take(&queue));
    fair_queue_finish(&queue, running, JOB_US);
    assert_ptr_equal(run_next_job(100), &cheap);
}

static void idle_time_earns_no_credit(void **state) {
    (void)state;
    for (int i = 0; i < FLOOD_SIZE / 2; i++)
        run_next_job(JOB_US);
    StoreJob others[10];
    for (int i = 0; i < 10; i++) {
        others[i] = (StoreJob){.client = OTHER};
        fair_queue_push(&queue, &others[i]);
    }
    int flooder_count = 0;
    for (int i = 0; i < 10; i++)
        flooder_count += run_next_job(JOB_US)->client == FLOODER;
    assert_in_range(flooder_count, 4, 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(another_client_goes_before_the_rest_of_a_flood, queue_flood),
        cmocka_unit_test_setup(a_client_has_one_job_running_and_its_cheap_jobs_go_first,
                               queue_flood),
        cmocka_unit_test_setup(idle_time_earns_no_credit, queue_flood),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
