// The guide for whoever runs a tournament. It prints on one side of A4.
import type { JSX } from "preact";
import messages from "#locales/organiser";
import { Button } from "../../ui/controls/button";

export function Guide(): JSX.Element {
  const t = messages();
  return (
    <article class="column stack organiser-guide">
      <h1>{t.title}</h1>
      {t.sections.map(({ heading, text }) => (
        <section key={heading}>
          <h2>{heading}</h2>
          <p>{text}</p>
        </section>
      ))}
      <Button onClick={() => print()}>{t.print}</Button>
    </article>
  );
}
