import type { JSX } from "preact";
import messages from "#locales/friend";

export function Heading(): JSX.Element {
  return (
    <div class="friend-heading">
      <h1>{messages().title}</h1>
      <p>{messages().description}</p>
    </div>
  );
}
