#include "domain/player/push_url.h"

#include <string.h>

// Rejects a user name, a port or an escape in the authority, so that every URL parser finds the
// same host.
bool is_push_url(const char *url, const char *extra_origin) {
    static const char *const services[] = {"/fcm.googleapis.com", "/jmt17.google.com",
                                           ".push.services.mozilla.com", ".push.apple.com",
                                           ".notify.windows.com"};
    static const char scheme[] = "https://";
    size_t length = 0;
    while (url[length] > ' ' && url[length] <= '~')
        length++;
    if (url[length] || length > MAX_PUSH_URL_LENGTH)
        return false;
    if (extra_origin && strncmp(url, extra_origin, strlen(extra_origin)) == 0)
        return url[strlen(extra_origin)] == '/';
    if (strncmp(url, scheme, strlen(scheme)) != 0)
        return false;
    size_t end =
        strlen(scheme) + strspn(url + strlen(scheme), "abcdefghijklmnopqrstuvwxyz0123456789.-");
    for (size_t i = 0; url[end] == '/' && i < sizeof services / sizeof *services; i++) {
        size_t size = strlen(services[i]);
        if (end > size && memcmp(url + end - size, services[i], size) == 0)
            return true;
    }
    return false;
}
