/** The side panel: a view of the session of the tab in front. */
import { render } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

import { byId } from "../ui/dom";
import { Icon } from "../ui/icons";
import { openInNewTab, PdfChoice } from "../ui/pdf-choice";
import { commandOf, defaultPageCommands, isTyping, pageCommands } from "../ui/shortcuts";
import { changeSettings, previewSettings, settings } from "../ui/state/settings";
import { focusBox } from "./answer/box";
import { CommentsView } from "./comments/comments";
import { Menu } from "./menu";
import type { Model } from "./model";
import { Status } from "./status/status";
import { CopyButton, SummaryView } from "./summary/summary";
import { useTabSession } from "./use-tab-session";

const VIEWS = [
  { name: "summary", label: "Summary", View: SummaryView },
  { name: "comments", label: "Comments", View: CommentsView },
] as const;
type View = (typeof VIEWS)[number];

let commands = defaultPageCommands();
// The user may be back from changing a key, for which Chromium has no event.
const lookAtKeys = () => void pageCommands().then((now) => (commands = now));
addEventListener("focus", lookAtKeys);
lookAtKeys();

function Panel() {
  const [view, setView] = useState<View>(VIEWS[0]);
  const session = useTabSession();
  const pointed = session?.wishes.pointed;
  useLayoutEffect(() => pointed && setView(VIEWS[pointed.layer === "outside" ? 1 : 0]), [pointed?.turn]);
  useLayoutEffect(() => {
    if (session?.isBoxWanted) setView(VIEWS[0]);
  }, [session?.isBoxWanted]);
  useLayoutEffect(() => {
    const onKeyDown = (event: KeyboardEvent) => {
      if (commandOf(event, commands) === "previous-highlight")
        session?.act({ type: "step", direction: "previous" });
      else if (event.key !== "/" || isTyping(event)) return;
      else if (!focusBox()) session?.act({ type: "want-box", isWanted: true });
      event.preventDefault();
    };
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, [session?.tab]);
  if (!session) return null;

  const model: Model = {
    ...session,
    settings: settings.value,
    preview: previewSettings,
    save: (changes) => void changeSettings(changes),
  };
  return (
    <>
      <header>
        <h1 class="visually-hidden">Dwellmark</h1>
        <Tabs chosen={view} choose={setView} />
        {view.name === "summary" && <CopyButton model={model} />}
        <a
          id="library"
          class="icon"
          href="library.html"
          target="_blank"
          aria-label="Your library"
          title="Your library"
        >
          <Icon name="library" />
        </a>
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
