// Everything that the server keeps and answers. Both lists end with NULL.
#pragma once

#include "server/http/router.h"

extern const Feature *const FEATURES[];
const Records *const *feature_records(void);
