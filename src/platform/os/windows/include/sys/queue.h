// libevent's copy of the BSD list macros, which scripts/lib/windows-libraries installs.
#pragma once
#include <event2/bsd_queue.h>
