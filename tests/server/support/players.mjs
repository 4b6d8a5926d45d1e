// Players, as a client of the HTTP API makes and uses them.
import { act, call, get, move, ok, post, state } from "./client.mjs";

export const API = "/api/v1";
export const BLITZ = { rules: "american", clock: { seconds: 300, increment: 3 }, rated: true };

export const newPlayer = (site, body = {}) => ok(post(site, `${API}/players`, body), 201);
export const read = (site, path, { token } = {}) => ok(get(site, API + path, { token }));
export const me = (site, player) => read(site, "/me", player);
export const send = (site, { token }, path, body) => post(site, API + path, body, { token });
export const remove = (site, { token }, path) => call(site, "DELETE", API + path, { token });
export const seek = (site, player, terms = BLITZ) => ok(send(site, player, "/seeks", terms));

export const challenge = (site, player, terms) =>
  ok(send(site, player, "/challenges", { ...BLITZ, ...terms }), 201);
export const accept = (site, player, { id }) => send(site, player, `/challenges/${id}/accept`);

/** Gives each side's seat, after so many plies of the first legal move. */
export async function playMatch(site, black, red, terms = {}, plies = 2) {
  const asked = await challenge(site, black, { ...terms, to: red.id, side: "black" });
  const { room: id } = await ok(accept(site, red, asked));
  const seats = [black, red].map(({ token }) => ({ id, token }));
  let room = await state(site, { id });
  for (let ply = 1; ply <= plies; ply++) {
    room = await ok(move(site, seats[(ply - 1) % 2], ply, room.legal[0]));
  }
  return { id, black: seats[0], red: seats[1] };
}

export async function beat(site, winner, loser, terms) {
  const game = await playMatch(site, winner, loser, terms);
  await ok(act(site, game.red, "resign"));
  return game;
}
