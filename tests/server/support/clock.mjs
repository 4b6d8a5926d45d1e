import { ok, post } from "./client.mjs";
import { sql } from "./processes.mjs";

/**
 * Moves the calendar, the service clock and the rate limiter of `server` forward by `ms`, and gives
 * its new Unix time. Requests in flight may time out, and idle connections are closed.
 */
export async function advanceTime(server, ms) {
  return (await ok(post(server, "/test/clock", { advance: ms }))).now;
}

/** As if the process of `server` had been frozen for `ms`. */
export async function simulateStall(server, ms) {
  await ok(post(server, "/test/clock", { advance: ms, stall: true }));
}

/** The total of the outages that `db` has left off the service clock, in milliseconds. */
export const readDowntime = (db) => Number(sql(db, "SELECT downtime_ms FROM heartbeat"));

/** As if nobody had committed to `db` for `ms` longer. The service clock stays where it is. */
export function backdateHeartbeat(db, ms) {
  sql(db, `UPDATE heartbeat SET at_ms = at_ms - ${ms}, downtime_ms = downtime_ms - ${ms}`);
}
