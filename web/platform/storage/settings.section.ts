// The choices that hold on every page.
import languages from "#locales/languages";
import { RULES } from "../core/types";
import { withLocalStorage } from "./local";
import { defineSection, isRecord } from "./section";
import { getSiteSettings } from "./site-settings";

/** The first of each is the default. */
const CHOICES = {
  language: ["auto", ...Object.keys(languages)],
  rules: RULES,
  theme: ["auto", "light", "dark"],
  pieces: ["wood", "caps", "marbles"],
  board: ["wood", "jade", "sky", "rose", "stone", "violet"],
  picture: ["own", "trophy", "arrow", "flame", "star", "puzzle", "crown"],
  /** Characters' reactions, badges and celebrations. */
  playful: [true, false],
  sound: [true, false],
  numbers: [false, true],
  numbering: ["tca", "pdn"],
  premoves: [true, false],
  autoCapture: [false, true],
  rated: [true, false],
} as const;

export type Settings = { [Name in keyof typeof CHOICES]: (typeof CHOICES)[Name][number] };

const DEFAULTS = Object.fromEntries(
  Object.entries(CHOICES).map(([name, choices]) => [name, choices[0]]),
) as Settings;

// Only what the player chose is stored, so that an import can fill in the rest.
const section = defineSection<Partial<Settings>>({
  name: "settings",
  version: 1,
  initial: {},
  read(data) {
    if (!isRecord(data)) return undefined;
    const known: Record<string, readonly unknown[]> = CHOICES;
    const valid = Object.keys(CHOICES).filter((name) => known[name]?.includes(data[name]));
    return Object.fromEntries(valid.map((name) => [name, data[name]]));
  },
  merge: (mine, theirs) => ({ ...theirs, ...mine }),
});

export function settings(): Settings {
  return { ...DEFAULTS, rules: getSiteSettings().rules ?? DEFAULTS.rules, ...section.get() };
}

/** Copies what ui/shell/boot.ts needs before the first paint, when IndexedDB has not loaded. */
export function saveAppearance(appearance: Pick<Settings, "theme" | "pieces" | "board">): void {
  withLocalStorage((storage) => storage.setItem("makhos-appearance", JSON.stringify(appearance)));
}

export function changeSettings(change: Partial<Settings>): void {
  section.update((current) => ({ ...current, ...change }));
}
