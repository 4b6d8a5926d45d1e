// Holds every reply that a test receives to api/openapi.json.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import Ajv from "ajv/dist/2020.js";

// Clients must allow for new fields, but the server may send none that the file leaves out.
function closed(_key, value) {
  return value?.properties ? { ...value, additionalProperties: false } : value;
}

export const api = JSON.parse(readFileSync("api/openapi.json", "utf8"), closed);

const ajv = new Ajv({ strict: false });
const validators = new Map();

function check(schema, value) {
  const key = JSON.stringify(schema);
  if (!validators.has(key)) {
    validators.set(key, ajv.compile({ ...schema, components: api.components }));
  }
  const validate = validators.get(key);
  assert.ok(validate(value), `${ajv.errorsText(validate.errors)} in ${JSON.stringify(value)}`);
}

export function checkShape(name, value) {
  check({ $ref: `#/components/schemas/${name}` }, value);
}

const exercised = new Set();

/** Fails unless each operation with one of these tags has answered with success. */
export function assertExercised(...tags) {
  const operations = Object.values(api.paths).flatMap((methods) => Object.values(methods));
  const tagged = operations.filter((each) => tags.includes(each.tags[0]));
  assert.ok(tagged.length);
  assert.deepEqual(
    tagged.map((each) => each.operationId).filter((name) => !exercised.has(name)),
    [],
  );
}

export function checkReply(method, address, { status, headers, body }) {
  const path = address.split("?")[0];
  const template = Object.keys(api.paths).find((each) =>
    new RegExp(`^${each.replace(/{\w+}/g, "[^/]+")}$`).test(path),
  );
  const operation = api.paths[template]?.[method.toLowerCase()];
  if (!operation) return;
  // Any route may give these.
  if ([410, 413, 431, 507].includes(status)) return checkShape("Error", body);
  const listed = operation.responses[status];
  assert.ok(listed, `${method} ${template} does not document ${status}`);
  const { content } = listed.$ref ? api.components.responses[listed.$ref.split("/").pop()] : listed;
  const type = headers["content-type"].split(";")[0];
  assert.ok(content[type], `${method} ${template} ${status} does not document ${type}`);
  if (type === "application/json" && !headers["content-encoding"])
    check(content[type].schema, body);
  if (status < 300) exercised.add(operation.operationId);
}
