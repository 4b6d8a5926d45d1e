// The ways out: a link, the position's FEN, and the game as PDN.
import type { JSX } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import copyMessages from "#locales/copy";
import fileMessages from "#locales/library";
import { ImageButtons } from "../../features/pictures/picture-buttons";
import type { GameRecord } from "../../features/studies/record";
import { getGameTo, getLineEnd, getMainLine, getPath, toRecord } from "../../features/studies/tree";
import { CoreError } from "../../platform/core/instance";
import { sharedLink, useHost } from "../../platform/network/host";
import { Button } from "../../ui/controls/button";
import { Toggle } from "../../ui/controls/choice";
import { copyFrom } from "../../ui/controls/copy";
import { Dialog } from "../../ui/controls/dialog";
import { embedCode } from "../../ui/controls/embed-code";
import { announce } from "../../ui/shell/notices";
import { listDrawings } from "./analysis/drawings";
import { describeFailure } from "./errors";
import { savePdn, writePdn } from "./pdn";
import { getVerdictItems } from "./review/annotate";
import { getShownNode, type StudyState } from "./state/state";
import { buildLineQuery } from "./state/url";

function tryWritePdn(game: GameRecord): { pdn: string } | { error: string } {
  try {
    return { pdn: writePdn(game) };
  } catch (error) {
    if (error instanceof CoreError) return { error: describeFailure(error) };
    throw error;
  }
}

function CopyField(props: { label: string; text: string; rows?: number }): JSX.Element {
  const { label, text, rows = 1 } = props;
  const t = fileMessages();
  const id = useId();
  const field = useRef<HTMLTextAreaElement>(null);
  const [copied, setCopied] = useState<string>();
  const copy = async () => {
    if (!field.current || !(await copyFrom(field.current))) return;
    setCopied(text);
    announce(t.copied);
  };
  return (
    <div class="copy-field labelled-copy">
      <label class="muted" for={id}>
        {label}
      </label>
      <textarea
        ref={field}
        id={id}
        class="field"
        readOnly
        rows={rows}
        wrap={rows > 1 ? "soft" : "off"}
        value={text}
      />
      <Button icon={copied === text ? "check" : "copy"} onClick={copy}>
        {copied === text ? t.copied : t.copy}
        <span class="visually-hidden"> {label}</span>
      </Button>
    </div>
  );
}

export function Share({
  studyState,
  onClose,
}: {
  studyState: StudyState;
  onClose: () => void;
}): JSX.Element {
  const t = fileMessages();
  const [withVerdicts, setWithVerdicts] = useState(false);
  const node = getShownNode(studyState);
  const query = buildLineQuery({ ...studyState, node });
  const host = useHost();
  const url = sharedLink(host, "/review", query);
  const game = toRecord(studyState.tree, withVerdicts ? getVerdictItems : undefined);
  const written = tryWritePdn(game);
  return (
    <Dialog title={t.shareTitle} onClose={onClose}>
      <CopyField label={t.link} text={url} />
      <ImageButtons
        game={getGameTo(studyState.tree, getLineEnd(node))}
        ply={node.ply}
        drawings={[studyState.tree.root, ...getPath(getLineEnd(node))].map(({ comments }) =>
          listDrawings(comments),
        )}
        bottom={studyState.bottom}
      />
      <CopyField label={t.position} text={node.fen} />
      {"pdn" in written ? (
        <CopyField label={t.game} text={written.pdn} rows={5} />
      ) : (
        <p class="notice bad">
          {t.cannotWrite} {written.error}
        </p>
      )}
      {getMainLine(studyState.tree).some(({ judgment }) => judgment) && (
        <Toggle label={t.withVerdicts} checked={withVerdicts} onChange={setWithVerdicts} />
      )}
      {"pdn" in written && (
        <Button kind="primary" icon="download" onClick={() => savePdn("makhos-game", [game])}>
          {t.download}
        </Button>
      )}
      <CopyField label={copyMessages().embed} text={embedCode(host, query)} />
    </Dialog>
  );
}
