import "./progress.css";
import type { ComponentChildren, JSX } from "preact";
import { Icon } from "../../ui/controls/icon";

interface StepProps {
  href: string;
  picture: ComponentChildren;
  title: string;
  detail: string;
}

/** A card that links to one thing to do. */
export function Step({ href, picture, title, detail }: StepProps): JSX.Element {
  return (
    <a class="card step" href={href}>
      {picture}
      <span>
        <b>{title}</b> <span class="muted">{detail}</span>
      </span>
      <Icon name="next" />
    </a>
  );
}
