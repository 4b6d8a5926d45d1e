// A client of a tournament's routes. An event is its id and a token.
import { get, ok, post } from "./client.mjs";

export const TOURNAMENTS = "/api/v1/tournaments";

export const roster = (count) =>
  Array.from({ length: count }, (_, index) => ({ name: `Pupil ${index + 1}` }));

export const createEvent = (site, body) => ok(post(site, TOURNAMENTS, body), 201);

export function readEvent(site, { id, token }, part = "") {
  return ok(get(site, `${TOURNAMENTS}/${id}${part}`, { token }));
}

export function order(site, { id, token }, type, { key, ...rest } = {}) {
  return post(site, `${TOURNAMENTS}/${id}/actions`, { type, ...rest }, { token, key });
}

export const boardsOf = (event) => event.rounds.at(-1).pairings;

/** Black wins on each open board of the latest round. */
export async function enterAll(site, organiser) {
  let event = await readEvent(site, organiser);
  const round = event.rounds.length;
  for (const open of boardsOf(event).filter(({ over }) => !over)) {
    const results = [open.black];
    event = await ok(order(site, organiser, "result", { round, board: open.board, results }));
  }
  return event;
}
