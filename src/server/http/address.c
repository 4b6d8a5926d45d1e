#include "server/http/address.h"

#include "platform/os/socket.h"

#include <stdlib.h>
#include <string.h>

static const Address IPV4_PREFIX = {{[10] = 0xff, [11] = 0xff}};

bool address_read(const char *text, size_t length, Address *address) {
    for (; length && *text == ' '; length--)
        text++;
    while (length && text[length - 1] == ' ')
        length--;
    char copy[INET6_ADDRSTRLEN + sizeof "%interface-name."] = {0};
    if (length >= sizeof copy)
        return false;
    memcpy(copy, text, length);
    copy[strcspn(copy, "%")] = 0;
    *address = IPV4_PREFIX;
    return inet_pton(AF_INET, copy, address->bytes + 12) == 1 ||
           inet_pton(AF_INET6, copy, address->bytes) == 1;
}

bool address_is_ipv4(Address address) {
    return memcmp(address.bytes, IPV4_PREFIX.bytes, 12) == 0;
}

bool address_is_loopback(Address address) {
    return address_is_ipv4(address) ? address.bytes[12] == 127
                                    : memcmp(&address, &in6addr_loopback, sizeof address) == 0;
}

bool address_is_any(Address address) {
    return memcmp(&address, &IPV4_PREFIX, sizeof address) == 0 ||
           memcmp(&address, &in6addr_any, sizeof address) == 0;
}

bool proxies_read(const char *text, Proxies *proxies) {
    *proxies = (Proxies){0};
    while (text && *text) {
        size_t length = strcspn(text, "/,");
        Address network;
        if (proxies->count == MAX_PROXIES || !address_read(text, length, &network))
            return false;
        long bits = 128;
        text += length;
        if (*text == '/') {
            char *end = NULL;
            long given = strtol(text + 1, &end, 10);
            long max = address_is_ipv4(network) ? 32 : 128;
            if (end == text + 1 || given < 0 || given > max || (*end && *end != ','))
                return false;
            bits -= max - given;
            text = end;
        }
        text += *text == ',';
        proxies->networks[proxies->count] = network;
        proxies->bits[proxies->count++] = (int)bits;
    }
    return true;
}

bool proxies_include(const Proxies *proxies, Address address) {
    for (int i = 0; i < proxies->count; i++) {
        const uint8_t *network = proxies->networks[i].bytes;
        size_t whole = (size_t)proxies->bits[i] / 8;
        int rest = proxies->bits[i] % 8;
        if (memcmp(network, address.bytes, whole) == 0 &&
            (!rest || (network[whole] ^ address.bytes[whole]) >> (8 - rest) == 0))
            return true;
    }
    return false;
}

Address proxies_client(const Proxies *proxies, Address peer, const char *forwarded) {
    size_t end = forwarded ? strlen(forwarded) : 0;
    while (end && proxies_include(proxies, peer)) {
        size_t start = end;
        while (start && forwarded[start - 1] != ',')
            start--;
        Address hop;
        if (!address_read(forwarded + start, end - start, &hop))
            break;
        peer = hop;
        end = start ? start - 1 : 0;
    }
    return peer;
}

bool address_on_network(char *text, size_t size) {
    uint32_t address = 0;
    return socket_list_addresses(&address, 1) &&
           inet_ntop(AF_INET, &(uint32_t){htonl(address)}, text, (socklen_t)size);
}
