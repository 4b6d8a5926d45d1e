import type { RuleSet, Rules, SiteFacts } from "./types";

declare const SITE_FACTS: SiteFacts;

export const facts: SiteFacts = SITE_FACTS;

/** Read from the C core at build time, so it needs no WebAssembly in the page. */
export function ruleSet(rules: Rules): RuleSet {
  return facts.ruleSets[rules];
}
