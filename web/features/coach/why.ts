// The sentences for the reasons that src/teaching/coach/why.h computes.
import messages, { type Messages } from "#locales/coach";
import { callCore } from "../../platform/core/core";
import type { Message } from "../../platform/core/instance";
import type { Side } from "../../platform/core/types";
import { describeMessage } from "../../platform/i18n/errors";

export type WhyCode = keyof Messages["why"];

/** The line starts from the position that was judged. For `misses-*` it is the better line. */
export interface Why {
  code: WhyCode;
  squares: number[];
  line: string[];
}

declare module "../../platform/core/calls" {
  interface CoreCalls {
    describe_why(code: WhyCode, mover: Side, line: string): Message;
  }
}

/** One sentence about a move by `mover`, without the line of moves. */
export function whyText({ code, line }: Why, mover: Side): string {
  const message = callCore("describe_why", code, mover, line.join(" "));
  return describeMessage(message, { coach: messages() });
}
