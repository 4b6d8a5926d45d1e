// Bounds the requests that one address has in progress, and so the memory that it can hold. The
// rest wait in arrival order. Event loop only.
#pragma once

#include "server/http/rate_limiter.h"

#include <sys/queue.h>

// Cheap and costly requests wait apart, so a download does not hold up its address's other pages.
// One with a large body weighs more than half of the capacity, so only one is parsed at a time.
enum { ADMISSION_CAPACITY = 16, CHEAP_WEIGHT = 1, COSTLY_WEIGHT = 4, LARGE_BODY_WEIGHT = 9 };

typedef struct AdmissionTicket {
    ClientId client_id;
    int weight;
    void (*on_admitted)(struct AdmissionTicket *ticket); // may run before admission_enter returns
    struct ClientAdmissions *client;                     // private
    TAILQ_ENTRY(AdmissionTicket) link;                   // private
} AdmissionTicket;

typedef struct {
    struct ClientAdmissions *clients;
} Admissions;

void admission_enter(Admissions *admissions, AdmissionTicket *ticket);

// For a ticket that was admitted. It does nothing for one that never entered.
void admission_leave(Admissions *admissions, AdmissionTicket *ticket);
