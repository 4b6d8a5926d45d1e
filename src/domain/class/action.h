// The bodies of POST /api/v1/classes and POST /api/v1/classes/ID/actions, validated.
#pragma once

#include "domain/class/items.h"

typedef enum {
    CLASS_ACTION_CONFIGURE,
    CLASS_ACTION_ADD_PUPILS,
    CLASS_ACTION_RENAME_PUPIL,
    CLASS_ACTION_ISSUE_CODE,
    CLASS_ACTION_REMOVE_PUPIL,
    CLASS_ACTION_MOVE_PUPIL,
    CLASS_ACTION_LEAVE, // the only action of a pupil
    CLASS_ACTION_INVITE_TEACHER,
    CLASS_ACTION_REMOVE_TEACHER,
    CLASS_ACTION_ASSIGN,
    CLASS_ACTION_EDIT_ASSIGNMENT,
    CLASS_ACTION_REMOVE_ASSIGNMENT,
    CLASS_ACTION_ASK,
    CLASS_ACTION_RACE,
    CLASS_ACTION_REVEAL,
    CLASS_ACTION_END_ACTIVITY,
    CLASS_ACTION_ATTEND,
    CLASS_ACTION_PAIR,
    CLASS_ACTION_RESULT,
    CLASS_ACTION_UNPAIR,
    CLASS_ACTION_LINK_TOURNAMENT,
    CLASS_ACTION_REMOVE_TOURNAMENT,
    CLASS_ACTION_COUNT,
} ClassActionType;

// A missing field is empty, NULL or 0. Strings and `pupil_ids` are borrowed from the body.
typedef struct {
    ClassActionType type;
    ClassLabel title;
    ClassLabel name;
    DateText due;
    DateText opens;
    DateText date;
    const char *pupil;
    const char *teacher;
    const char *assignment;
    const char *tournament;
    const char *target_class;
    const char *token; // of `target_class`, or of the tournament's organiser
    const json_t *pupil_ids;
    json_t *names; // owned: an array of strings in NFC
    json_t *items; // owned: the stored form
    bool has_strangers;
    bool strangers;
    bool sign_out;
    bool online;
    int seconds;
    int round;
    int board;
    Result result;
} ClassAction;

// Returns CLASS_ACTION_COUNT if the body's "type" is missing or unknown.
ClassActionType class_action_get_type(const json_t *body);

// Free the action also after a failure. `seed` chooses the puzzles and endings.
bool class_action_read(const ClassResources *resources, json_t *body, uint64_t seed,
                       ClassAction *action, DomainError *error);
void class_action_free(ClassAction *action);

// Reads the body's "pupils", an array of {"name"}. Returns a new array of strings, or NULL.
json_t *pupil_names_read(const json_t *body, DomainError *error);
