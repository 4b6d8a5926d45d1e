#include "platform/os/socket.h"

#include <errno.h>
#include <iphlpapi.h>
#include <stdlib.h>
#include <string.h>

// Handles are multiples of four, so this bound leaves room for 65,536 of them.
enum { MAX_HANDLE_VALUE = 1 << 18, TCP_MAX_RETRANSMIT_SECONDS = 5 };

__attribute__((constructor)) static void start_winsock(void) {
    WSADATA data;
    WSAStartup(MAKEWORD(2, 2), &data);
}

int socket_get_error(void) {
    switch (WSAGetLastError()) {
    case WSAEADDRINUSE:
        return EADDRINUSE;
    case WSAEADDRNOTAVAIL:
        return EADDRNOTAVAIL;
    case WSAEACCES:
        return EACCES;
    case WSAEMFILE:
        return EMFILE;
    case WSAENOBUFS:
        return ENOMEM;
    default:
        return EIO;
    }
}

const char *socket_describe_error(int error) {
    if (error == EADDRINUSE)
        return "Address already in use";
    return error == EADDRNOTAVAIL ? "Cannot assign requested address" : strerror(error);
}

int socket_raise_limit(void) {
    return MAX_HANDLE_VALUE;
}

static void set_option(SOCKET socket, int level, int name, int value) {
    setsockopt(socket, level, name, (const char *)&value, sizeof value);
}

void socket_configure_connection(int descriptor, int timeout_ms) {
    set_option((SOCKET)descriptor, IPPROTO_TCP, TCP_NODELAY, 1);
    set_option((SOCKET)descriptor, IPPROTO_TCP, TCP_MAX_RETRANSMIT_SECONDS, timeout_ms / 1000);
}

static struct sockaddr_in create_address(uint32_t host, int port) {
    return (struct sockaddr_in){
        .sin_family = AF_INET, .sin_port = htons((uint16_t)port), .sin_addr.s_addr = htonl(host)};
}

static bool can_bind(uint32_t host, int port) {
    SOCKET probe = socket(AF_INET, SOCK_STREAM, 0);
    struct sockaddr_in address = create_address(host, port);
    set_option(probe, SOL_SOCKET, SO_EXCLUSIVEADDRUSE, 1);
    bool bound = bind(probe, (struct sockaddr *)&address, sizeof address) == 0;
    closesocket(probe);
    return bound;
}

// Windows lets a wildcard socket share a port with another program's loopback socket, which would
// then receive the local browser's requests.
bool socket_is_port_free(int port) {
    return can_bind(INADDR_ANY, port) && can_bind(INADDR_LOOPBACK, port);
}

// Adapters without a gateway are those of virtual machines, or the laptop's own hotspot.
int socket_list_addresses(uint32_t *addresses, int capacity) {
    ULONG size = 1 << 18;
    IP_ADAPTER_ADDRESSES *adapters = malloc(size);
    ULONG flags = GAA_FLAG_INCLUDE_GATEWAYS | GAA_FLAG_SKIP_DNS_SERVER | GAA_FLAG_SKIP_MULTICAST;
    bool listed = adapters && GetAdaptersAddresses(AF_INET, flags, NULL, adapters, &size) == 0;
    int count = 0;
    for (int has_gateway = 1; listed && has_gateway >= 0; has_gateway--)
        for (const IP_ADAPTER_ADDRESSES *adapter = adapters; adapter; adapter = adapter->Next) {
            if (adapter->OperStatus != IfOperStatusUp ||
                adapter->IfType == IF_TYPE_SOFTWARE_LOOPBACK ||
                (adapter->FirstGatewayAddress != NULL) != has_gateway)
                continue;
            for (const IP_ADAPTER_UNICAST_ADDRESS *each = adapter->FirstUnicastAddress;
                 each && count < capacity; each = each->Next)
                addresses[count++] =
                    ntohl(((struct sockaddr_in *)each->Address.lpSockaddr)->sin_addr.s_addr);
        }
    free(adapters);
    return count;
}

// libevent can only wait for sockets here, so a wakeup is a UDP socket connected to itself.
bool wakeup_open(Wakeup *wakeup) {
    SOCKET self = socket(AF_INET, SOCK_DGRAM, 0);
    struct sockaddr_in address = create_address(INADDR_LOOPBACK, 0);
    struct sockaddr *name = (struct sockaddr *)&address;
    wakeup->descriptor = (int)self;
    if (bind(self, name, sizeof address) != 0 ||
        getsockname(self, name, &(int){sizeof address}) != 0 ||
        connect(self, name, sizeof address) != 0 ||
        ioctlsocket(self, (long)FIONBIO, &(u_long){1}) != 0)
        wakeup_close(wakeup);
    return wakeup->descriptor >= 0;
}

void wakeup_close(Wakeup *wakeup) {
    if (wakeup->descriptor >= 0)
        closesocket((SOCKET)wakeup->descriptor);
    wakeup->descriptor = -1;
}

void wakeup_signal(const Wakeup *wakeup) {
    send((SOCKET)wakeup->descriptor, "", 1, 0);
}

void wakeup_clear(const Wakeup *wakeup) {
    while (recv((SOCKET)wakeup->descriptor, &(char){0}, 1, 0) > 0) {
    }
}

void wakeup_wait(const Wakeup *wakeup, int socket) {
    fd_set sources = {socket < 0 ? 1 : 2, {(SOCKET)wakeup->descriptor, (SOCKET)socket}};
    if (select(0, &sources, NULL, NULL, NULL) > 0)
        wakeup_clear(wakeup);
}
