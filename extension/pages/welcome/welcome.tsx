/** The welcome page: an example to press on, consent, and the first steps. */
import { render } from "preact";

import { byId } from "../../ui/dom";
import { Brand } from "../../ui/page";
import { Consent } from "./consent";
import { Example } from "./example";
import { NextSteps } from "./next-steps";

render(
  <>
    <header class="stack" data-dwellmark-skip>
      <Brand />
      <h1>
        One press marks <mark>the sentences that matter</mark>
      </h1>
    </header>
    <Example />
    <aside class="stack" aria-label="Getting started" data-dwellmark-skip>
      <Consent />
      <NextSteps />
    </aside>
  </>,
  byId("welcome"),
);
