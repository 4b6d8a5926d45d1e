// A diagram with its caption. With JavaScript it plays its line.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import messages from "#locales/guide";
import { markSquares } from "../../features/coach/drawing";
import { lessonLink } from "../../features/lessons/links";
import type { Scene } from "../../features/lessons/types";
import type { Rules } from "../../platform/core/types";
import { Board } from "../../ui/board/board";
import { Diagram } from "../../ui/board/diagram";
import { useLine } from "../../ui/board/use-line";
import { Button } from "../../ui/controls/button";

export interface FigureProps {
  rules: Rules;
  scene: Scene;
  caption: string;
  /** The id of the lesson that practises it. */
  lesson: string;
}

export function Figure({ rules, scene, caption, lesson }: FigureProps): JSX.Element {
  const t = messages();
  const [playing, setPlaying] = useState(false);
  const moves = scene.line.split(" ");
  const frame = useLine(playing ? { rules, start: scene.fen, moves } : undefined);
  return (
    <figure class="guide-figure">
      {frame ? (
        <Board rules={rules} fen={frame.fen} lastMove={frame.lastMove} label={caption} />
      ) : (
        <Diagram
          rules={rules}
          fen={scene.fen}
          marks={markSquares(scene.marks ?? [], "good")}
          arrows={moves.slice(0, 1).map((move) => ({ move, kind: "good" }))}
        />
      )}
      <figcaption>
        {caption}
        <span class="row even needs-script">
          <Button icon={playing ? "again" : "start"} onClick={() => setPlaying(!playing)}>
            {playing ? t.reset : t.play}
          </Button>
          <Button kind="quiet" href={lessonLink(lesson)}>
            {t.tryIt}
          </Button>
        </span>
      </figcaption>
    </figure>
  );
}
