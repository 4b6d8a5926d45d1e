// The core's messages, a code and its values, in the page's language: see src/base/message.h.
import errors from "#locales/errors";
import type { Message } from "../core/instance";
import { say } from "./messages";

/** `areas` holds the words of any area but `errors` that the code may name. */
export function describeMessage({ code, values = {} }: Message, areas: object = {}): string {
  const entry = code
    .split(".")
    .reduce<unknown>((group, key) => (group as Record<string, unknown> | undefined)?.[key], {
      errors: errors(),
      ...areas,
    });
  // A value that is itself a code is worded, with the same values, only if the sentence uses it.
  const get = (_: object, name: string) => {
    const value = values[name];
    return typeof value === "object" ? describeMessage({ ...value, values }, areas) : value;
  };
  return entry ? say(entry as string, new Proxy({}, { get })) : code;
}

/** The same with a capital and a full stop, in the languages that have them. */
export function messageAsSentence(message: Message, areas: object = {}): string {
  const text = describeMessage(message, areas);
  // A square such as c3 keeps its small letter.
  return errors().sentence({
    text: text.replace(/^\p{Ll}(?!\d)/u, (first) => first.toUpperCase()),
  });
}
