import type { JSX } from "preact";
import { Icon, type IconName } from "../controls/icon";

/** A gold rosette with two ribbons. It is decoration: its name stands beside it. */
export function Medal({ icon }: { icon: IconName }): JSX.Element {
  return (
    <span class="medal" aria-hidden="true">
      <svg viewBox="0 0 48 48" aria-hidden="true">
        <path d="m15 30-6 15 7-2 4 5 4-12 4 12 4-5 7 2-6-15z" fill="#c9402f" />
        <circle
          cx="24"
          cy="21"
          r="17"
          fill="#f3bd3c"
          stroke="#f3bd3c"
          stroke-width="6"
          stroke-dasharray="0 6.676"
          stroke-linecap="round"
        />
        <circle cx="24" cy="21" r="14" fill="#fde9a8" stroke="#c98a12" stroke-width="1.5" />
      </svg>
      <Icon name={icon} />
    </span>
  );
}
