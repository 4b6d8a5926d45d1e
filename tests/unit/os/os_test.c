#include "platform/os/files.h"
#include "platform/os/native_host.h"

#include <errno.h>
#include <sched.h>
#include <setjmp.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cmocka.h>

static char directory[] = "/tmp/makhos-platform-XXXXXX";

static int enter_directory(void **state) {
    (void)state;
    return mkdtemp(directory) ? chdir(directory) : -1;
}

static void assert_file_holds(const char *path, const char *expected) {
    Text contents = {0};
    assert_true(file_read(path, &contents));
    assert_string_equal(contents.bytes, expected);
    Bytes mapping = {0};
    assert_true(file_load(path, &mapping));
    assert_int_equal(mapping.size, contents.length);
    assert_memory_equal(mapping.data, expected, mapping.size);
    file_unload(mapping);
    text_free(&contents);
}

static void a_failed_write_leaves_the_old_file_alone(void **state) {
    (void)state;
    assert_true(directory_create("a/b"));
    assert_true(file_write_atomic("a/b/file", "", 0));
    assert_file_holds("a/b/file", "");
    assert_true(file_write_atomic("a/b/file", "old", 3));

    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max});
    bool written = file_write_atomic("a/b/file", "far too long", 12);
    int cause = errno;
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(written);
    assert_int_equal(cause, EFBIG);
    assert_file_holds("a/b/file", "old");
    assert_false(directory_create("a/b/file"));

    // The folders can go only if no draft was left in them.
    assert_int_equal(unlink("a/b/file") || rmdir("a/b") || rmdir("a"), 0);
}

static void reading_says_why_it_failed(void **state) {
    (void)state;
    Text contents = {0};
    assert_false(file_read("missing", &contents));
    assert_int_equal(errno, ENOENT);
    assert_false(file_read(".", &contents));
    assert_int_equal(errno, EISDIR);
    assert_false(file_load(".", &(Bytes){0}));
    assert_int_equal(errno, EISDIR);
}

static void the_data_directory_follows_the_variables(void **state) {
    (void)state;
    static const char *const STEPS[][3] = {{"HOME", "/h", "/h/.local/share/makhos"},
                                           {"XDG_DATA_HOME", "/x", "/x/makhos"},
                                           {"MAKHOS_DATA", "/m", "/m"}};
    setenv("XDG_DATA_HOME", "", 1);
    unsetenv("MAKHOS_DATA");
    for (int i = 0; i < 3; i++) {
        setenv(STEPS[i][0], STEPS[i][1], 1);
        Text path = {0};
        assert_true(data_directory(&path));
        assert_string_equal(path.bytes, STEPS[i][2]);
        text_free(&path);
    }
}

enum { JOBS = 4, ALL_JOBS = (1 << JOBS) - 1 };

// Returns only once every job has started.
static void meet(void *argument, int index) {
    atomic_int *arrived = argument;
    *arrived |= 1 << index;
    while (*arrived != ALL_JOBS)
        sched_yield();
}

static void jobs_run_at_once(void **state) {
    (void)state;
    atomic_int arrived = 0;
    Host host = native_host(NULL);
    host.run_parallel(host.context, JOBS, meet, (void *)&arrived);
    assert_int_equal(arrived, ALL_JOBS);
}

static void an_interrupt_stops_the_host(void **state) {
    (void)state;
    Host host = native_host(stop_on_interrupt());
    assert_false(host.should_stop(host.context));
    raise(SIGINT);
    assert_true(host.should_stop(host.context));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failed_write_leaves_the_old_file_alone),
        cmocka_unit_test(reading_says_why_it_failed),
        cmocka_unit_test(the_data_directory_follows_the_variables),
        cmocka_unit_test(jobs_run_at_once),
        cmocka_unit_test(an_interrupt_stops_the_host),
    };
    int failed = cmocka_run_group_tests(tests, enter_directory, NULL);
    rmdir(directory);
    return failed;
}
