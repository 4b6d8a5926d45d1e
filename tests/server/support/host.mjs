import assert from "node:assert/strict";
import { get, newToken, ok, post } from "./client.mjs";
import { MAKHOS, run } from "./processes.mjs";

export const ADMIN = "/api/v1/admin";

export function createHostLink(db, ...flags) {
  const { status, stdout, stderr } = run(MAKHOS, "admin", "--db", db, ...flags);
  assert.equal(status, 0, stderr);
  return new URL(stdout.trim());
}

/** Opens a session with the code of `link`, and returns functions that call the admin routes. */
export async function signInHost(site, link) {
  const body = { code: link.hash.slice(1), token: newToken() };
  const { token } = await ok(post(site, `${ADMIN}/session`, body));
  const send = (path, fields, key) => post(site, ADMIN + path, fields, { token, key });
  return {
    token,
    send,
    read: (path) => ok(get(site, ADMIN + path, { token })),
    perform: (type, kind, id) => ok(send("/actions", { type, kind, id })),
  };
}
