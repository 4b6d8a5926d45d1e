// Disk quotas, for each address and for the site. Once one is used up, requests that create
// something are rejected with 507, and games in progress go on.
#pragma once

#include "server/http/route.h"

// Replies 507 and returns false if the request may not store anything. Event loop only.
bool quota_check(Request *request, const HttpRoute *route);

// Charges the address for what a finished request stored. Event loop only.
void quota_charge(const Request *request, const HttpRoute *route);
