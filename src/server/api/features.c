#include "server/api/features.h"

extern const Feature ROOMS;
extern const Feature PLAYERS, ACCOUNTS, PLAYER_PROGRESS, RESULTS, HISTORY, SEEKING, CHALLENGING,
    LOBBY, PUSH;
extern const Feature ABSENCE_WARNINGS;
extern const Feature RATING, ENDED_GAMES, CIRCLES, SEEK_ALERTS, LISTINGS, REPORTS, FAIR_PLAY;
extern const Feature TOURNAMENTS, OPEN_EVENTS, STUDIES, PROBLEMS, IMAGES, PREVIEWS, ENDGAMES, SITE;
extern const Feature HOST_ACCESS, SITE_SETTINGS, MEMBERS, LAUNCHER, ADMIN_ACTIONS, ADMIN_STATUS,
    ADMIN_TABLES;

extern const Feature MAINTENANCE;
extern const Feature CLASSES, CLASS_ROOMS, CLASS_TOURNAMENTS;

const Feature *const FEATURES[] = {
    &ROOMS,
    &PLAYERS,
    &ACCOUNTS,
    &PLAYER_PROGRESS,
    &RESULTS,
    &HISTORY,
    &SEEKING,
    &CHALLENGING,
    &LOBBY,
    &PUSH,
    &TOURNAMENTS,
    &OPEN_EVENTS,
    &STUDIES,
    &PROBLEMS,
    &IMAGES,
    &PREVIEWS,
    &ENDGAMES,
    &SITE,
    &HOST_ACCESS,
    &SITE_SETTINGS,
    &LAUNCHER,
    &MEMBERS,
    &ADMIN_ACTIONS,
    &ADMIN_STATUS,
    &ADMIN_TABLES,
    &MAINTENANCE,
    &RATING,
    &ENDED_GAMES,
    &CIRCLES,
    &SEEK_ALERTS,
    &LISTINGS,
    &REPORTS,
    &FAIR_PLAY,
    &ABSENCE_WARNINGS,
    &CLASSES,
    &CLASS_ROOMS,
    &CLASS_TOURNAMENTS,
    NULL,
};

const Records *const *feature_records(void) {
    static const Records *records[sizeof FEATURES / sizeof(Feature *)];
    for (int i = 0; FEATURES[i]; i++)
        records[i] = &FEATURES[i]->records;
    return records;
}
