#pragma once

#include <stdbool.h>

// Sets errno from GetLastError(), and returns false.
bool fail_with_last_error(void);
