/** Parts that the full-tab pages share. */
import type { ComponentChildren } from "preact";

import { Sentence } from "./sentence";

/** Resolves once Preact has rendered a signal's change. Await it before focusing a new element. */
export const drawn = () => new Promise((resolve) => setTimeout(resolve));

/** Focuses the first of these ids that the page has, once it is drawn. */
export async function focusFirst(...ids: string[]): Promise<void> {
  await drawn();
  ids
    .map((id) => document.getElementById(id))
    .find(Boolean)
    ?.focus();
}

/** For a form's `onSubmit`, so that the browser stays on the page. */
export const submitting = (act: () => unknown) => (event: Event) => {
  event.preventDefault();
  act();
};

export function Brand() {
  return (
    <p class="brand">
      <img src="icons/icon.svg" alt="" />
      Dwellmark
    </p>
  );
}

export function Card(props: { id?: string; name?: string; title: string; children: ComponentChildren }) {
  const titleId = `${props.name ?? props.id}-title`;
  return (
    <section id={props.id} class="card stack" aria-labelledby={titleId}>
      <h2 id={titleId} tabIndex={-1}>
        {props.title}
      </h2>
      {props.children}
    </section>
  );
}

export function Unavailable({ title, fault, retry }: { title: string; fault: string; retry: () => unknown }) {
  return (
    <Card id="unavailable" title={title}>
      <p id="cause" class="notice danger" role="alert">
        <Sentence text={fault} />
      </p>
      <p class="row">
        <button id="retry" class="primary" onClick={retry}>
          Try again
        </button>
        <a href="welcome.html">Open the welcome page</a>
      </p>
    </Card>
  );
}
