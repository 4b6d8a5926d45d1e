// Classes, as a client of the HTTP API creates and uses them.
import { get, newToken, ok, post } from "./client.mjs";

export const CLASSES = "/api/v1/classes";

/** Returns the teacher: the class's id and token, with its pupils. */
export async function createClass(site, names, { rules = "american", token } = {}) {
  const body = { title: "ป.5/1", rules, pupils: names.map((name) => ({ name })) };
  const teacher = await ok(post(site, CLASSES, body, { token }), 201);
  return { ...teacher, pupils: (await readClass(site, teacher)).pupils };
}

export const readClass = (site, { id, token }, path = "") =>
  ok(get(site, `${CLASSES}/${id}${path}`, { token }));

export const sendAction = (site, { id, token }, action, key) =>
  post(site, `${CLASSES}/${id}/actions`, action, { token, key });

export const sendAttempt = (site, { id, token }, attempt) =>
  post(site, `${CLASSES}/${id}/attempts`, { id: newToken(), item: 0, ...attempt }, { token });

/** Returns each pupil as a member: the class's id, the pupil's token and `pupil`, their own id. */
export async function signInPupils(site, teacher) {
  const { cards } = await readClass(site, teacher, "/cards");
  const members = [];
  for (const { pupil, code } of cards) {
    const { token } = await ok(post(site, "/api/v1/sign-in", { code }));
    members.push({ id: teacher.id, token, pupil, code });
  }
  return members;
}

/** Returns the assignment as the teacher reads it. */
export async function assignItems(site, teacher, items, fields = {}) {
  const action = { type: "assign", title: "Week 1", due: "2027-03-01", items, ...fields };
  const { id } = await ok(sendAction(site, teacher, action, newToken()));
  return (await readClass(site, teacher)).assignments.find((each) => each.id === id);
}
