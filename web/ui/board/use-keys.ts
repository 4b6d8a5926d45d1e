// The board is one tab stop. Arrow keys, or typing a square's number, move the focus within it.

import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { displaySquare } from "../../platform/core/numbering";
import type { Geometry } from "./geometry";

const SECOND_DIGIT_MS = 900;
const FIRST_SLOT = 21;

function getNextSlot(key: string, slot: number): number | undefined {
  const column = slot % 4;
  return {
    ArrowLeft: column > 0 ? slot - 1 : slot,
    ArrowRight: column < 3 ? slot + 1 : slot,
    ArrowUp: slot >= 4 ? slot - 4 : slot,
    ArrowDown: slot < 28 ? slot + 4 : slot,
    Home: slot - column,
    End: slot - column + 3,
  }[key];
}

export function useKeys(
  geometry: Geometry,
  cancel: () => void,
): { tabStop: number; handlers: JSX.DOMAttributes<HTMLElement> } {
  const [tabStop, setTabStop] = useState(FIRST_SLOT);
  const typed = useRef({ number: 0, time: 0 });

  const slotTyped = (digit: number, time: number): number | undefined => {
    const joined = typed.current.number * 10 + digit;
    const continues = time - typed.current.time < SECOND_DIGIT_MS && joined <= 32;
    typed.current = { number: continues ? joined : digit, time };
    return typed.current.number > 0
      ? geometry.slotOf(displaySquare(geometry.rules, typed.current.number))
      : undefined;
  };
  const slotOfTarget = (event: Event) =>
    geometry.slotOf(Number((event.target as HTMLElement).dataset.square));

  const onKeyDown = (event: JSX.TargetedKeyboardEvent<HTMLElement>) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "Escape") cancel();
    // By its place too, since a Thai layout has no digits on those keys.
    const digit = /^\d$/.exec(event.key)?.[0] ?? /^Digit(\d)$/.exec(event.code)?.[1];
    if (!digit) typed.current.number = 0;
    const slot = digit
      ? slotTyped(Number(digit), event.timeStamp)
      : getNextSlot(event.key, slotOfTarget(event));
    if (slot === undefined) return;
    event.preventDefault();
    (event.currentTarget.children[slot] as HTMLElement).focus();
  };
  return {
    tabStop,
    handlers: { onKeyDown, onFocusIn: (event) => setTabStop(slotOfTarget(event)) },
  };
}
