import type { JSX } from "preact";
import { settings } from "../../platform/storage/settings.section";

const FLAKE_COUNT = 28;
const COLORS = ["#f3bd3c", "#e5678a", "#2d9c74", "#3d86d6", "#ee7a22"];

/** Falls once over its positioned parent. It is invisible without animation, as with reduced motion. */
export function Confetti(): JSX.Element | null {
  if (!settings().playful) return null;
  return (
    <div class="confetti" aria-hidden="true">
      {Array.from({ length: FLAKE_COUNT }, (_, index) => (
        <i
          key={index}
          style={{
            left: `${(index * 37) % 100}%`,
            background: COLORS[index % COLORS.length] ?? "",
            animationDelay: `${(index * 53) % 700}ms`,
          }}
        />
      ))}
    </div>
  );
}
