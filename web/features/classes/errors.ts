import messages from "#locales/homework";
import { describeError } from "../../platform/network/errors";

export function describeClassError(error: unknown): string {
  return describeError(error, messages().errors);
}
