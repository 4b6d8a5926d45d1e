// The site's settings, which the host changes on /admin.
#pragma once

#include "server/http/router.h"

enum { SITE_NAME_MAX_GRAPHEMES = 30, MEMBER_CODE_LENGTH = 8 };

#define DEFAULT_BOT_LEVELS "1,4,8"

// An empty text means that the setting is unset.
typedef struct {
    char name[8 * SITE_NAME_MAX_GRAPHEMES + 1];
    char language[8];
    char rules[16];
    char bots[32];                            // levels with commas between, or "none"
    char member_code[MEMBER_CODE_LENGTH + 1]; // set while the site is for members only
} SiteSettings;

// Returns NULL if the setting is unset. The text lasts until the job ends.
const char *setting_get(Database *database, const char *name);

// An empty value unsets it. Returns whether that changed anything.
bool setting_set(Database *database, const char *name, const char *value);

// Event loop only. The copy is at most a second behind a change made through another server.
const SiteSettings *get_site_settings(void);

// Adds to /host.json the settings that every page needs.
void add_public_settings(json_t *host);

// Tells /admin the bots' levels when the setting is unset, and whether --bots overrides it.
void settings_set_default_bots(const char *levels, bool is_fixed);

// The levels of the bots that this server should run.
const char *settings_get_bots(void);
