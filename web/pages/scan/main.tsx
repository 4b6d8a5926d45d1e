// From an image to a position.
import "./scan.css";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import messages from "#locales/scan";
import { pendingImage, storeImage } from "../../features/scan/open-image";
import { engine } from "../../platform/core/engine";
import { ruleSet } from "../../platform/core/facts";
import { say } from "../../platform/i18n/messages";
import { HistoryValue } from "../../platform/storage/history";
import { settings } from "../../platform/storage/settings.section";
import { Diagram } from "../../ui/board/diagram";
import { Button } from "../../ui/controls/button";
import { Icon } from "../../ui/controls/icon";
import { mountPage } from "../../ui/shell/mount";
import { CornerHandles } from "./corner-handles";
import { type Corners, loadModel, scanImage } from "./scan";
import { type Reading, ScanEditor } from "./scan-editor";

const INITIAL_CORNERS: Corners = [0.1, 0.1, 0.9, 0.1, 0.9, 0.9, 0.1, 0.9];

interface Outcome {
  corners: Corners;
  reading?: Reading;
  error?: string;
}

const savedOutcome = new HistoryValue<Outcome>("scan");

function useImageInput(onFile: (file: File) => void): void {
  useEffect(() => {
    const take = (event: Event, data: DataTransfer | null) => {
      event.preventDefault();
      if (data?.files[0]) onFile(data.files[0]);
    };
    const controller = new AbortController();
    const { signal } = controller;
    addEventListener("dragover", (event) => event.preventDefault(), { signal });
    addEventListener("drop", (event) => take(event, event.dataTransfer), { signal });
    addEventListener("paste", (event) => take(event, event.clipboardData), { signal });
    return () => controller.abort();
  });
}

function ImagePicker(props: {
  label: string;
  primary?: boolean;
  onFile: (file: File) => void;
}): JSX.Element {
  const choose = ({ currentTarget: input }: JSX.TargetedEvent<HTMLInputElement>) => {
    if (input.files?.[0]) props.onFile(input.files[0]);
    input.value = "";
  };
  return (
    <label class={`button scan-picker ${props.primary ? "primary" : ""}`}>
      <Icon name="upload" />
      {props.label}
      <input class="covering-input" type="file" accept="image/*" onChange={choose} />
    </label>
  );
}

function ScanPage(): JSX.Element {
  const t = messages();
  const [url, setUrl] = useState(() => pendingImage.get());
  const [outcome, setOutcome] = useState(() => savedOutcome.get());
  const save = (next: Outcome | undefined) => {
    savedOutcome.set(next);
    setOutcome(next);
  };
  const read = async (image: string, corners?: Corners) => {
    const rules = outcome?.reading?.rules ?? settings().rules;
    if (corners) setOutcome({ ...outcome, corners });
    const scan = await scanImage(image, rules, corners).catch(() => ({ error: "notLoaded" }));
    if ("error" in scan) save({ corners: corners ?? INITIAL_CORNERS, error: scan.error });
    else save({ corners: corners ?? scan.corners, reading: { ...scan, rules } });
  };
  const open = async (file: File) => {
    if (!(await storeImage(file))) return;
    const image = pendingImage.get() as string;
    save(undefined);
    setUrl(image);
    await read(image);
  };
  useImageInput(open);
  useEffect(() => {
    engine.prepare();
    loadModel();
    if (url && !outcome) read(url);
  }, []);

  const image = url && (
    <CornerHandles
      url={url}
      corners={outcome?.corners ?? INITIAL_CORNERS}
      onChange={(corners) => read(url, corners)}
    />
  );
  const picker = <ImagePicker label={url ? t.another : t.choose} primary={!url} onFile={open} />;
  if (url && outcome?.reading) {
    return (
      <ScanEditor reading={outcome.reading} onChange={(reading) => save({ ...outcome, reading })}>
        {image}
        {picker}
      </ScanEditor>
    );
  }
  const errors: Record<string, Parameters<typeof say>[0] | undefined> = t.errors;
  const { rules } = settings();
  return (
    <div class="column stack scan-start">
      <h1>{t.title}</h1>
      <div role="status">
        {url && !outcome && <p class="muted">{t.reading}</p>}
        {url && outcome?.error && (
          <p class="notice">
            {say(errors[outcome.error] ?? "")} {outcome.error !== "notLoaded" && t.dragCorners}
          </p>
        )}
      </div>
      {image || (
        <div class="scan-sample">
          <Diagram rules={rules} fen={ruleSet(rules).start} />
        </div>
      )}
      {url && outcome?.error === "notLoaded" && (
        <Button onClick={() => read(url)}>{t.retry}</Button>
      )}
      {picker}
      <p class="muted">{t.description}</p>
    </div>
  );
}

mountPage(ScanPage, () => messages().title);
