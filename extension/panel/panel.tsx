/** The side panel: a view of the session of the tab in front. */
import { render } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

import { byId } from "../ui/dom";
import { openInNewTab, PdfChoice } from "../ui/pdf-choice";
import { CommentsView } from "./comments/comments";
import { Menu } from "./menu";
import { Status } from "./status/status";
import { CopyButton, SummaryView } from "./summary/summary";
import { usePreferences } from "./use-preferences";
import { useTabSession } from "./use-tab-session";

const VIEWS = [
  { name: "summary", label: "Summary", View: SummaryView },
  { name: "comments", label: "Comments", View: CommentsView },
] as const;
type View = (typeof VIEWS)[number];

function Panel() {
  const preferences = usePreferences();
  const [view, setView] = useState<View>(VIEWS[0]);
  const session = useTabSession();
  const pointed = session?.wishes.pointed;
  useLayoutEffect(() => pointed && setView(VIEWS[pointed.layer === "outside" ? 1 : 0]), [pointed?.turn]);
  if (!preferences || !session) return null;

  const model = { ...session, ...preferences };
  return (
    <>
      <header>
        <h1 class="visually-hidden">Dwellmark</h1>
        <Tabs chosen={view} choose={setView} />
        {view.name === "summary" && <CopyButton model={model} />}
        <Menu model={model} view={view.name} />
      </header>
      <main>
        {model.settings.enabled && model.canOpenReader && <PdfChoice open={openInNewTab} />}
        <div id="view" role="tabpanel" aria-labelledby={`${view.name}-tab`}>
          <view.View key={model.visit} model={model} />
        </div>
      </main>
      <Status model={model} />
    </>
  );
}

function Tabs({ chosen, choose }: { chosen: View; choose: (view: View) => void }) {
  const onKeyDown = ({ key }: KeyboardEvent) => {
    const at = VIEWS.indexOf(chosen);
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[key];
    const next = to !== undefined && VIEWS.at(to % VIEWS.length);
    if (!next) return;
    choose(next);
    byId(`${next.name}-tab`).focus();
  };
  return (
    <div id="views" role="tablist" aria-label="Views" onKeyDown={onKeyDown}>
      {VIEWS.map((view) => (
        <button
          id={`${view.name}-tab`}
          role="tab"
          aria-controls="view"
          aria-selected={view === chosen}
          tabIndex={view === chosen ? 0 : -1}
          onClick={() => choose(view)}
        >
          {view.label}
        </button>
      ))}
    </div>
  );
}

render(<Panel />, document.body);
