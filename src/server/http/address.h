// IP addresses, and whom to believe about a client's.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MAX_PROXIES = 16 };

// IPv4 is held as ::ffff:a.b.c.d.
typedef struct {
    uint8_t bytes[16];
} Address;

typedef struct {
    int count;
    Address networks[MAX_PROXIES];
    int bits[MAX_PROXIES];
} Proxies;

bool address_read(const char *text, size_t length, Address *address);
bool address_is_ipv4(Address address);
bool address_is_loopback(Address address);

// 0.0.0.0 or ::.
bool address_is_any(Address address);

// Addresses or networks with commas between: "127.0.0.1,10.0.0.0/8".
bool proxies_read(const char *text, Proxies *proxies);
bool proxies_include(const Proxies *proxies, Address address);

// Walks back through X-Forwarded-For, which may be NULL, for as long as each hop is trusted.
Address proxies_client(const Proxies *proxies, Address peer, const char *forwarded);

// This machine's IPv4 address on its network, a private one if there is a choice.
bool address_on_network(char *text, size_t size);
