import type { JSX } from "preact";
import { Icon, type IconName } from "./icon";

type WayProps = { icon: IconName; title: string; text: string } & (
  | { href: string }
  | { onClick: () => void }
);

/** A row of a `.link-list` that leads to another page, or opens a dialog. */
export function Way(props: WayProps): JSX.Element {
  const content = (
    <>
      <Icon name={props.icon} />
      <span class="link-text">
        <strong>{props.title}</strong>
        <span class="muted">{props.text}</span>
      </span>
      <Icon name="next" />
    </>
  );
  return (
    <li>
      {"href" in props ? (
        <a href={props.href}>{content}</a>
      ) : (
        <button type="button" class="way" aria-haspopup="dialog" onClick={props.onClick}>
          {content}
        </button>
      )}
    </li>
  );
}
