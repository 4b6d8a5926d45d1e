#include "platform/os/socket.h"

#include <errno.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/resource.h>
#include <unistd.h>

enum { MAX_DESCRIPTORS = 1 << 20 };

int socket_get_error(void) {
    return errno;
}

const char *socket_describe_error(int error) {
    return strerror(error);
}

int socket_raise_limit(void) {
    struct rlimit limit = {0};
    getrlimit(RLIMIT_NOFILE, &limit);
    rlim_t previous = limit.rlim_cur;
    limit.rlim_cur = limit.rlim_max < MAX_DESCRIPTORS ? limit.rlim_max : MAX_DESCRIPTORS;
    return (int)(setrlimit(RLIMIT_NOFILE, &limit) == 0 ? limit.rlim_cur : previous);
}

void socket_configure_connection(int descriptor, int timeout_ms) {
    setsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    setsockopt(descriptor, IPPROTO_TCP, TCP_USER_TIMEOUT, &timeout_ms, sizeof timeout_ms);
}

bool socket_is_port_free(int port) {
    int probe = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons((uint16_t)port)};
    setsockopt(probe, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    bool is_free = bind(probe, (struct sockaddr *)&address, sizeof address) == 0;
    close(probe);
    return is_free;
}

enum { MAX_RANK = 4 };

// Home networks rank first, and the ranges of container bridges and link-local addresses last.
static int rank_address(uint32_t address) {
    if (address >> 16 == 0xc0a8)
        return MAX_RANK;
    if (address >> 24 == 10)
        return 3;
    return address >> 20 == 0xac1 || address >> 16 == 0xa9fe ? 1 : 2;
}

int socket_list_addresses(uint32_t *addresses, int capacity) {
    struct ifaddrs *interfaces = NULL;
    if (getifaddrs(&interfaces) != 0)
        return 0;
    int count = 0;
    for (int rank = MAX_RANK; rank > 0; rank--)
        for (const struct ifaddrs *each = interfaces; each; each = each->ifa_next) {
            if (!each->ifa_addr || each->ifa_addr->sa_family != AF_INET ||
                (each->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) != IFF_RUNNING)
                continue;
            uint32_t address = ntohl(((struct sockaddr_in *)each->ifa_addr)->sin_addr.s_addr);
            if (rank_address(address) == rank && count < capacity)
                addresses[count++] = address;
        }
    freeifaddrs(interfaces);
    return count;
}

bool wakeup_open(Wakeup *wakeup) {
    wakeup->descriptor = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    return wakeup->descriptor >= 0;
}

void wakeup_close(Wakeup *wakeup) {
    if (wakeup->descriptor >= 0)
        close(wakeup->descriptor);
    wakeup->descriptor = -1;
}

void wakeup_signal(const Wakeup *wakeup) {
    eventfd_write(wakeup->descriptor, 1);
}

void wakeup_clear(const Wakeup *wakeup) {
    eventfd_read(wakeup->descriptor, &(eventfd_t){0});
}

void wakeup_wait(const Wakeup *wakeup, int socket) {
    struct pollfd sources[] = {{wakeup->descriptor, POLLIN}, {socket, POLLIN}};
    if (poll(sources, 2, -1) > 0 && sources[0].revents)
        wakeup_clear(wakeup);
}
