// What the files of the classes feature share: the caller's access, and each file's entry points.
#pragma once

#include "domain/class/action.h"
#include "server/api/players/players.h"

// Its state is a ClassState, and its command a ClassCommand.
extern const Kind CLASS_KIND;
extern const ErrorMapping CLASS_ERRORS[];
extern const Table *const CLASS_TABLES[];

typedef struct {
    char text[CLASS_ID_LENGTH + 1];
} ClassId;

typedef struct {
    ClassId id;
    Rules rules;
    bool is_teacher;
    PlayerId pupil; // the caller's id in the roster; empty for a teacher
} ClassAccess;

typedef enum { FOR_TEACHER = 1, FOR_PUPIL = 2, FOR_MEMBER = FOR_TEACHER | FOR_PUPIL } Audience;

// Checks the bearer token against the class in the path. A stranger gets the same 404 as for a
// class that does not exist, and a member outside `audience` gets 403.
bool authorize_class(Database *database, Request *request, Audience audience, ClassAccess *access);

// Whether `token` is the class's own or `player` teaches it. Either may be empty.
bool is_class_teacher(Database *database, const char *class_id, const char *token,
                      const char *player);

ClassResources get_class_resources(Rules rules);

// Derives a class's or an assignment's id from `text`, so that a retry gets the same id.
ClassId derive_id(const Database *database, const char *text);

// Increments the revision, which tells the open pages to read the class again.
void announce_class_change(Database *database, const char *class_id);

// Ends the class's streams, after somebody has lost access.
void revoke_class_streams(Database *database, const char *class_id);

// Writes a text column, with null for an empty one.
void write_optional_string(JsonWriter *json, const char *key, const char *text);

// One action, in its transaction. A handler adds its results to `reply`.
typedef struct {
    Database *database;
    Request *request;
    const char *class_id;
    const ClassAccess *access;
    const ClassAction *action;
    json_t *reply;
    DomainError *error;
} ActionContext;

typedef bool ActionHandler(const ActionContext *context);

// Rejects the action unless each of its `pupil_ids` is in the class.
bool require_pupils(const ActionContext *context);

// actions.c
typedef struct {
    ClassAccess access;
    uint64_t seed;
    ClassAction action;
} ActionRequest;

void authorize_action(Database *database, Request *request);
void parse_action(Request *request);
void perform_action(Database *database, Request *request);
void free_action_request(void *data);

// roster.c
ActionHandler add_pupils, rename_pupil, issue_pupil_code, remove_pupil, move_pupil, leave_class;
bool enroll_pupils(Database *database, const char *class_id, const json_t *names,
                   DomainError *error);
// Deletes the pupil's name and records, and the player too if nobody has ever signed in as it.
void erase_pupil(Database *database, const char *pupil_id);
// Makes the members of the class a circle, which is closed unless the class allows strangers.
void update_class_circle(Database *database, const char *class_id);
void get_cards(Database *database, Request *request);

// members.c
typedef struct {
    ClassLabel title;
    Rules rules;
    Token token;
    json_t *names;
} NewClass;

ActionHandler configure_class, invite_teacher, remove_teacher;
void parse_new_class(Request *request);
void create_class(Database *database, Request *request);
void free_new_class(void *data);
void delete_class(Database *database, Request *request);
void list_my_classes(Database *database, Request *request);
void join_class(Database *database, Request *request);

// assignments.c
ActionHandler assign_homework, edit_assignment, remove_assignment;
// `kind` is "homework", "question" or "race". Returns an empty id if it is stored already.
ClassId insert_assignment(const ActionContext *context, const char *kind, int64_t ends_at);
void delete_assignment(Database *database, const char *class_id, const char *assignment_id);
void get_class(Database *database, Request *request);

// activities.c
ActionHandler ask_question, start_race, reveal_activity, end_activity;
void write_class_summary(Database *database, const Entity *entity, Text *summary);
void get_activity(Database *database, Request *request);
void authorize_stream(Database *database, Request *request);
void open_class_stream(Request *request, CachedEntity *cached);

// meetings.c
ActionHandler record_attendance, pair_present, enter_result, unpair_round;
void get_season(Database *database, Request *request);
// Writes the games of `pupil_id`, or with "" those of the whole class, as the array "games".
void write_class_games(Database *database, const char *class_id, const char *pupil_id,
                       JsonWriter *json);

// tournament_links.c
ActionHandler link_tournament, remove_tournament;
void delete_class_tournaments(Database *database, const char *class_id);
// Replaces the name in each tournament that the pupil entered.
void erase_entrant_names(Database *database, const char *pupil_id);

// reports.c
void get_assignment_results(Database *database, Request *request);
void get_pupil(Database *database, Request *request);
