// Makes an image of a position or a game, shows it, and saves or sends it.
import "./pictures.css";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import messages from "#locales/pictures";
import { startCore } from "../../platform/core/core";
import { fullModuleName, pageModuleName } from "../../platform/core/module-name";
import type { GameText, Side } from "../../platform/core/types";
import { Button } from "../../ui/controls/button";
import { Toggle } from "../../ui/controls/choice";

type Format = "png" | "svg" | "gif";

type Drawing =
  | { state: "drawing"; done: number }
  | { state: "failed" }
  | { state: "drawn"; file: File; url: string };

interface ImageButtonsProps {
  game: GameText;
  /** The moves played in a still image. A GIF plays them all. */
  ply?: number;
  bottom?: Side;
  /** See `Image.drawings`. */
  drawings?: readonly string[];
}

function useDrawing(
  { game, ply, bottom = "black", drawings }: ImageButtonsProps,
  format: Format | undefined,
  numbers: boolean,
  attempt: number,
): Drawing | undefined {
  const [drawing, setDrawing] = useState<Drawing>();
  const moves = format === "gif" ? game.moves : game.moves.slice(0, ply);
  useEffect(() => {
    if (!format) return;
    const stop = new AbortController();
    const show = (next: Drawing) => stop.signal.aborted || setDrawing(next);
    const progress = (done: number) => show({ state: "drawing", done });
    let url = "";
    progress(0);
    // The light core, which some pages start with, cannot lay out an image.
    Promise.all([import("./draw"), pageModuleName() === "light" && startCore(fullModuleName())])
      .then(([draw]) =>
        draw[format](
          { game: { ...game, moves }, bottom, numbers, drawings },
          progress,
          stop.signal,
        ),
      )
      .then((blob) => {
        if (stop.signal.aborted) return;
        const name = `makhos-${format === "gif" ? "game" : "position"}.${format}`;
        url = URL.createObjectURL(blob);
        show({ state: "drawn", file: new File([blob], name, { type: blob.type }), url });
      })
      .catch(() => show({ state: "failed" }));
    return () => {
      stop.abort();
      URL.revokeObjectURL(url);
    };
  }, [game.rules, game.start, moves.join(), bottom, format, numbers, attempt]);
  return drawing;
}

function Drawn({ file, url }: { file: File; url: string }): JSX.Element {
  const t = messages();
  const files = [file];
  // It rejects when the person changes their mind.
  const send = () => navigator.share({ files }).catch(() => undefined);
  return (
    <div class="picture-drawn">
      <img src={url} alt={t.preview} />
      <div class="stack">
        <a class="button primary" href={url} download={file.name}>
          {t.save}
        </a>
        {navigator.canShare?.({ files }) && (
          <Button icon="share" onClick={send}>
            {t.send}
          </Button>
        )}
      </div>
    </div>
  );
}

export function ImageButtons(props: ImageButtonsProps): JSX.Element {
  const t = messages();
  const [{ format, attempt }, setRequest] = useState<{ format?: Format; attempt: number }>({
    attempt: 0,
  });
  const [numbers, setNumbers] = useState(true);
  const drawing = useDrawing(props, format, numbers, attempt);
  const formats: Format[] = props.game.moves.length ? ["png", "svg", "gif"] : ["png", "svg"];
  return (
    <section class="stack" aria-label={t.title}>
      <div class="row even">
        {formats.map((each) => (
          <Button key={each} onClick={() => setRequest({ format: each, attempt: attempt + 1 })}>
            {t.make[each]}
          </Button>
        ))}
      </div>
      {drawing && <Toggle label={t.numbers} checked={numbers} onChange={setNumbers} />}
      {drawing?.state === "drawing" && (
        <progress class="picture-progress" aria-label={t.drawing} value={drawing.done} />
      )}
      {drawing?.state === "drawn" && <Drawn {...drawing} />}
      {drawing?.state === "failed" && (
        <p class="notice bad" role="alert">
          {t.failed}
        </p>
      )}
    </section>
  );
}
