// What is wrong with a file or a game, in the page's language.
import fileMessages from "#locales/library";
import pdnMessages from "#locales/pdn";
import terms from "#locales/terms";
import { CoreError, type Message } from "../../platform/core/instance";
import { isRules, type Rules } from "../../platform/core/types";
import { messageAsSentence } from "../../platform/i18n/errors";
import type { ErrorNotice } from "./pdn";

/** The rules under which a game that names none would be legal. */
export function getFittingRules(error: Message | undefined): Rules | undefined {
  const rules = error?.code === "pdn.otherRules" && error.values?.rules;
  return isRules(rules) ? rules : undefined;
}

export function describeError(error: Message): string {
  const rules = getFittingRules(error);
  return rules
    ? fileMessages().otherRules({ rules: terms().rulesShort[rules] })
    : messageAsSentence(error, { pdn: pdnMessages() });
}

/** With the game and the line. */
export function describeGameError(game: number, { line, message }: ErrorNotice): string {
  return `${fileMessages().location({ game, line })} ${describeError(message)}`;
}

/** For what the core threw. */
export function describeFailure(error: unknown): string {
  return error instanceof CoreError ? describeError(error.rejection) : fileMessages().readFailed;
}
