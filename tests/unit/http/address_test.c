#include "server/http/address.h"
#include "support/positions.h"

#include <string.h>

static Address address(const char *text) {
    Address read;
    assert_true(address_read(text, strlen(text), &read));
    return read;
}

static void only_trusted_hops_are_believed(void **state) {
    (void)state;
    Proxies proxies;
    assert_true(proxies_read("127.0.0.1, 10.0.0.0/9,fd00::/8", &proxies));
    // The peer, its header, and the client.
    const char *const cases[][3] = {
        {"192.0.2.1", "192.0.2.9", "192.0.2.1"},
        {"127.0.0.1", NULL, "127.0.0.1"},
        {"::ffff:127.0.0.1", "192.0.2.8, 192.0.2.9", "192.0.2.9"},
        {"127.0.0.1", "192.0.2.8,192.0.2.9 , 10.127.0.1", "192.0.2.9"},
        {"127.0.0.1", "192.0.2.9, 10.128.0.1", "10.128.0.1"},
        {"fd12::1", "2001:db8::1", "2001:db8::1"},
        {"127.0.0.1", "192.0.2.9, unknown", "127.0.0.1"},
        {"127.0.0.1", ",", "127.0.0.1"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        Address client = proxies_client(&proxies, address(cases[i][0]), cases[i][1]);
        assert_memory_equal(client.bytes, address(cases[i][2]).bytes, sizeof client);
    }
}

static void bad_networks_are_rejected(void **state) {
    (void)state;
    const char *const wrong[] = {"proxy",       "10.0.0.0/", "10.0.0.0/33",      "::/129",
                                 "10.0.0.0/8x", ",",         "10.0.0.1 10.0.0.2"};
    Proxies proxies;
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++)
        assert_false(proxies_read(wrong[i], &proxies));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(only_trusted_hops_are_believed),
                                       cmocka_unit_test(bad_networks_are_rejected)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
