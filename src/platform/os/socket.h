// The system's socket headers, and the socket calls that differ between POSIX and Windows.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef _WIN32
#include <winsock2.h>
#include <ws2tcpip.h>
#else
#include <arpa/inet.h>
#include <netdb.h>
#include <netinet/in.h>
#include <sys/socket.h>
#endif

// The error of the calling thread's last socket call, as an errno value.
int socket_get_error(void);

// strerror, which on Windows lacks the socket errors.
const char *socket_describe_error(int error);

// Raises the limit on open descriptors as far as allowed. Every socket is below the result.
int socket_raise_limit(void);

// Sets TCP_NODELAY, and drops the connection when sent data stays unacknowledged for timeout_ms.
void socket_configure_connection(int descriptor, int timeout_ms);

// Whether no other program listens on the TCP port, on any IPv4 address.
bool socket_is_port_free(int port);

// Fills `addresses` with the IPv4 addresses of the interfaces that are up, in host byte order and
// without loopback, and returns their count. The likeliest to be reachable comes first.
int socket_list_addresses(uint32_t *addresses, int capacity);

// Wakes one thread from another. `descriptor` is readable from wakeup_signal until wakeup_clear.
typedef struct {
    int descriptor; // -1 after a failure to open
} Wakeup;

bool wakeup_open(Wakeup *wakeup);
void wakeup_close(Wakeup *wakeup);
void wakeup_signal(const Wakeup *wakeup);
void wakeup_clear(const Wakeup *wakeup);

// Blocks until the wakeup is signalled, and clears it, or until `socket` is readable. `socket` may
// be -1.
void wakeup_wait(const Wakeup *wakeup, int socket);
