import type { ComponentChildren, JSX } from "preact";
import { Icon, type IconName } from "./icon";

interface ButtonProps {
  /** A tool has its icon above its label, for the row under a board. */
  kind?: "plain" | "primary" | "quiet" | "tool" | undefined;
  icon?: IconName | undefined;
  /** Makes it a link. */
  href?: string | undefined;
  type?: "button" | "submit";
  disabled?: boolean | undefined;
  /** Meant to be tapped again and again, so a quick second tap counts. */
  repeats?: boolean | undefined;
  onClick?: (() => void) | undefined;
  children: ComponentChildren;
}

export function Button(props: ButtonProps): JSX.Element {
  const { kind = "plain", icon, href, type = "button", disabled, repeats, onClick } = props;
  const content = (
    <>
      {icon && <Icon name={icon} />}
      {props.children}
    </>
  );
  return href ? (
    <a class={`button ${kind}`} href={href} onClick={onClick}>
      {content}
    </a>
  ) : (
    <button
      class={`button ${kind}`}
      type={type}
      disabled={disabled}
      data-repeats={repeats || undefined}
      onClick={onClick}
    >
      {content}
    </button>
  );
}

interface IconButtonProps extends Pick<ButtonProps, "disabled" | "repeats" | "onClick"> {
  icon: IconName;
  label: string;
}

export function IconButton({ icon, label, repeats, ...rest }: IconButtonProps): JSX.Element {
  return (
    <button
      class="icon-button"
      type="button"
      aria-label={label}
      title={label}
      data-repeats={repeats || undefined}
      {...rest}
    >
      <Icon name={icon} />
    </button>
  );
}
