// A thread that reads the input continuously, so that "stop", "quit" and "ping" take effect during
// a search, however many commands are queued before them. It forwards the other commands in order.
#pragma once

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>

// Searches are numbered from 1, by their "go" lines. Each count covers that search and all before.
typedef struct {
    FILE *commands; // ends after "quit", or with the input
    atomic_int stopped;
    atomic_int ponder_hit; // by "ponder-hit"
    atomic_int superseded; // by a later command, which an endless search would block
    atomic_int finished;   // written by the session
    FILE *input;
    FILE *output;
    FILE *queue;
    pthread_t thread;
} InputReader;

bool input_reader_open(InputReader *reader, FILE *input, FILE *output);

// Call after reading `commands` to the end.
void input_reader_close(InputReader *reader);
