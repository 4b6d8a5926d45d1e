// Who was winning, move by move. An unseen slider over it takes taps, drags and keys.
import type { JSX } from "preact";
import messages from "#locales/review";
import { CERTAIN_WIN, isBlamed } from "../../../features/review/judgment";
import { getMover, type Node } from "../../../features/studies/tree";
import type { Review } from "./use-review";
import { describeStanding, getBlackExpectation } from "./verdict";

const MIDDLE = CERTAIN_WIN / 2;
const MARGIN = 70;

interface GraphProps {
  review: Review;
  shown: number;
  onShow: (plies: number) => void;
}

function blackAtStart(first: Node | undefined): number {
  const before = first?.judgment?.before ?? MIDDLE;
  return first && getMover(first) === "red" ? CERTAIN_WIN - before : before;
}

export function Graph({ review: { line, judged }, shown, onShow }: GraphProps): JSX.Element {
  // Verdicts come from the end, so the curve grows leftward.
  const from = (judged[0]?.ply ?? 1) - 1;
  const values = new Map([
    [from, blackAtStart(judged[0])],
    ...judged.map((node) => [node.ply, getBlackExpectation(node)] as const),
  ]);
  const curve = [...values].map(([ply, value]) => `${ply} ${CERTAIN_WIN - value}`).join("L");
  const area = `M${from} ${MIDDLE}L${curve}V${MIDDLE}z`;
  const dot = (node: Node) => `M${node.ply} ${CERTAIN_WIN - getBlackExpectation(node)}h.001`;
  const here = values.get(shown);
  return (
    <div class="graph">
      <span class="piece black-man" />
      <span class="piece red-man" />
      <div class="graph-plot">
        <svg
          viewBox={`0 ${-MARGIN} ${line.length} ${CERTAIN_WIN + 2 * MARGIN}`}
          preserveAspectRatio="none"
          aria-hidden="true"
        >
          <clipPath id="graph-upper-half">
            <rect width={line.length} height={MIDDLE} />
          </clipPath>
          <clipPath id="graph-lower-half">
            <rect y={MIDDLE} width={line.length} height={MIDDLE} />
          </clipPath>
          <path class="graph-axis" d={`M0 ${MIDDLE}H${line.length}`} />
          <path class="graph-black" d={area} clip-path="url(#graph-upper-half)" />
          <path class="graph-red" d={area} clip-path="url(#graph-lower-half)" />
          <path class="graph-cursor" d={`M${shown} ${-MARGIN}V${CERTAIN_WIN + MARGIN}`} />
          {judged
            .filter((node) => isBlamed(node.judgment))
            .map((node) => (
              <g key={node.ply} class={`graph-dot ${node.judgment?.verdict}`}>
                <path d={dot(node)} />
                <path d={dot(node)} />
              </g>
            ))}
        </svg>
        <input
          type="range"
          min={0}
          max={line.length}
          value={shown}
          aria-label={messages().graph}
          aria-valuetext={[line[shown - 1]?.move, here !== undefined && describeStanding(here)]
            .filter(Boolean)
            .join(", ")}
          onInput={(event) => onShow(event.currentTarget.valueAsNumber)}
        />
      </div>
    </div>
  );
}
