// The Host of a native program.
#pragma once

#include "base/host.h"

#include <stdatomic.h>

// Provides threads and the monotonic clock. should_stop returns *stop; `stop` may be NULL.
Host native_host(atomic_bool *stop);

int processor_count(void);

// From this call on, SIGINT and SIGTERM set the returned flag instead of ending the program.
atomic_bool *stop_on_interrupt(void);
