// The class entity, and the limits of a class.
//
// The event log holds only the creation and the revocations of access. Names, assignments and
// attempts are plain rows, because a pupil who leaves must leave no name behind.
#pragma once

#include "domain/entity/entity.h"
#include "domain/room/name.h"

enum {
    CLASS_MAX_PUPILS = 250,
    CLASS_MAX_TEACHERS = 10,
    CLASS_MAX_ASSIGNMENTS = 200,
    CLASS_MAX_GAMES = 10000,
    CLASS_MAX_MEETINGS = 200, // dates with attendance
    CLASS_MAX_TOURNAMENTS = 40,
    TEACHER_MAX_CLASSES = 60,
    PUPIL_MAX_CLASSES = 10,
    ASSIGNMENT_MAX_ITEMS = 40,
    ASSIGNMENT_MAX_ATTEMPTS = 500, // of one pupil
    CLASS_RETENTION_DAYS = 730,    // after its last change
    CLASS_ID_LENGTH = 16,
};

// A title or a pupil's name, in NFC.
typedef struct {
    char text[8 * LINE_MAX_GRAPHEMES + 1];
} ClassLabel;

typedef struct {
    bool created;
    int revocation_count; // each one ends the open streams, whose readers authenticate again
} ClassState;

typedef enum { CLASS_CREATE, CLASS_REVOKE_ACCESS } ClassCommand;

// `command` is NULL when only a deadline has passed.
Decision class_decide(const ClassState *state, const ClassCommand *command, CommandResult *result);

// Returns false if `event` is unknown or cannot follow the events applied so far.
bool class_apply(ClassState *state, const char *event);
