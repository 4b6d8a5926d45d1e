#include "server/http/admission.h"

#include <stdlib.h>
#include <uthash.h>

typedef struct ClientAdmissions {
    UT_hash_handle hh;
    ClientId id;
    int weight; // of the admitted tickets
    bool is_admitting;
    TAILQ_HEAD(, AdmissionTicket) waiting;
} ClientAdmissions;

// A callback may leave at once, so re-entry is left to the outer loop.
static void admit_waiting(Admissions *admissions, ClientAdmissions *client) {
    if (client->is_admitting)
        return;
    client->is_admitting = true;
    for (AdmissionTicket *ticket = NULL; (ticket = TAILQ_FIRST(&client->waiting)) &&
                                         client->weight + ticket->weight <= ADMISSION_CAPACITY;) {
        TAILQ_REMOVE(&client->waiting, ticket, link);
        client->weight += ticket->weight;
        ticket->on_admitted(ticket);
    }
    client->is_admitting = false;
    if (!client->weight) {
        HASH_DEL(admissions->clients, client); // NOLINT(clang-analyzer-*): it misreads uthash
        free(client);
    }
}

void admission_enter(Admissions *admissions, AdmissionTicket *ticket) {
    ClientAdmissions *client = NULL;
    ClientId id = ticket->client_id ^ (ticket->weight > CHEAP_WEIGHT);
    HASH_FIND(hh, admissions->clients, &id, sizeof(ClientId), client);
    if (!client && (client = calloc(1, sizeof *client))) {
        client->id = id;
        TAILQ_INIT(&client->waiting);
        HASH_ADD(hh, admissions->clients, id, sizeof(ClientId), client);
    }
    ticket->client = client;
    if (!client) {
        ticket->on_admitted(ticket);
        return;
    }
    TAILQ_INSERT_TAIL(&client->waiting, ticket, link);
    admit_waiting(admissions, client);
}

void admission_leave(Admissions *admissions, AdmissionTicket *ticket) {
    if (!ticket->client)
        return;
    ticket->client->weight -= ticket->weight;
    admit_waiting(admissions, ticket->client);
}
