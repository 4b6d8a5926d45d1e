// Form controls that several of the teacher's views use.
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import homeworkMessages from "#locales/homework";
import messages from "#locales/teach";
import { describeClassError } from "../../../features/classes/errors";
import type { Pupil } from "../../../features/classes/types";
import { Button } from "../../../ui/controls/button";
import { Confirm } from "../../../ui/controls/dialog";
import type { IconName } from "../../../ui/controls/icon";
import { useSubmission } from "../../../ui/controls/submission";
import { getViewLink } from "../navigation";
import { BackLink } from "../parts";
import { notifyOnError, type TeachingProps } from "./context";

const MAX_LABEL_LENGTH = 100;

interface InputProps {
  label: string;
  type?: "text" | "date";
  value: string;
  isOptional?: boolean;
  onChange: (value: string) => void;
}

export function Input({
  label,
  type = "text",
  value,
  isOptional,
  onChange,
}: InputProps): JSX.Element {
  return (
    <label class="labelled">
      <span class="muted">{label}</span>
      <input
        class="field"
        {...(type === "date" ? { type } : { maxLength: MAX_LABEL_LENGTH })}
        required={!isOptional}
        value={value}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    </label>
  );
}

interface SelectProps<Value> {
  label: string;
  options: readonly (readonly [value: Value, label: string])[];
  value: Value;
  onChange: (value: Value) => void;
}

export function Select<Value>({
  label,
  options,
  value,
  onChange,
}: SelectProps<Value>): JSX.Element {
  return (
    <label class="labelled">
      <span class="muted">{label}</span>
      <select
        class="field"
        value={options.findIndex(([each]) => each === value)}
        onChange={(event) => {
          const option = options[Number(event.currentTarget.value)];
          if (option) onChange(option[0]);
        }}
      >
        {options.map(([, text], index) => (
          <option key={text} value={index}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

export function toggleMember<T>(list: readonly T[], member: T): T[] {
  return list.includes(member) ? list.filter((each) => each !== member) : [...list, member];
}

interface PupilPickerProps {
  label: string;
  pupils: readonly Pupil[];
  chosen: readonly string[];
  onChange: (chosen: string[]) => void;
}

export function PupilPicker({ label, pupils, chosen, onChange }: PupilPickerProps): JSX.Element {
  const t = messages();
  const isAll = pupils.every(({ id }) => chosen.includes(id));
  return (
    <fieldset class="pupil-picker">
      <legend class="muted">
        {label} ({chosen.length}/{pupils.length})
      </legend>
      <Button kind="quiet" onClick={() => onChange(isAll ? [] : pupils.map(({ id }) => id))}>
        {isAll ? t.selectNone : t.selectAll}
      </Button>
      {pupils.map(({ id, name }) => (
        <label key={id}>
          <input
            type="checkbox"
            data-repeats
            checked={chosen.includes(id)}
            onChange={() => onChange(toggleMember(chosen, id))}
          />
          <bdi>{name}</bdi>
        </label>
      ))}
    </fieldset>
  );
}

interface WorkButtonProps {
  kind?: "primary" | "quiet" | undefined;
  icon?: IconName;
  disabled?: boolean;
  work: () => Promise<unknown>;
  children: ComponentChildren;
}

/** Runs `work` once at a time, and shows a failure beside itself. */
export function WorkButton({ work, disabled, ...button }: WorkButtonProps): JSX.Element {
  const { busy, errorAlert, onSubmit } = useSubmission(
    async () => void (await work()),
    describeClassError,
  );
  return (
    <>
      <Button {...button} disabled={busy || disabled} onClick={onSubmit} />
      {errorAlert}
    </>
  );
}

interface ConfirmButtonProps {
  label: string;
  warning: string;
  icon?: IconName;
  work: () => Promise<unknown>;
}

/** For what cannot be undone. */
export function ConfirmButton({
  label,
  warning,
  icon = "trash",
  work,
}: ConfirmButtonProps): JSX.Element {
  const [isAsking, setAsking] = useState(false);
  return (
    <>
      <Button kind="quiet" icon={icon} onClick={() => setAsking(true)}>
        {label}
      </Button>
      {isAsking && (
        <Confirm
          title={label}
          action={label}
          onConfirm={() => notifyOnError(work())}
          onClose={() => setAsking(false)}
        >
          {warning}
        </Confirm>
      )}
    </>
  );
}

/** Stands in for a resource that has not arrived. */
export function Pending({ error }: { error: unknown }): JSX.Element {
  return (
    <p class={error ? "notice bad" : "muted"} role="status">
      {error ? describeClassError(error) : homeworkMessages().loading}
    </p>
  );
}

interface SubviewProps extends TeachingProps {
  tab: string;
  title: string;
  /** Adds a Print button, and leaves the heading off the paper. */
  isPrintable?: boolean;
  children: ComponentChildren;
}

/** A view that opens from a tab, with the way back to it. */
export function Subview({
  teaching,
  tab,
  title,
  isPrintable,
  children,
}: SubviewProps): JSX.Element {
  const { classroom } = teaching;
  return (
    <div class={isPrintable ? "column wide stack printable" : "column wide stack"}>
      <div class="row page-heading not-printed">
        <BackLink href={getViewLink(classroom.id, { tab })}>{classroom.title}</BackLink>
        {isPrintable && (
          <Button kind="primary" onClick={() => print()}>
            {messages().print}
          </Button>
        )}
      </div>
      <h1 class={isPrintable ? "not-printed" : undefined}>
        <bdi>{title}</bdi>
      </h1>
      {children}
    </div>
  );
}

/** A table that scrolls sideways inside its card, also by keyboard. */
export function ScrollingTable(props: { label: string; children: ComponentChildren }): JSX.Element {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling region must be focusable
    <section class="table-scroll" aria-label={props.label} tabIndex={0}>
      <table class="class-table">{props.children}</table>
    </section>
  );
}
