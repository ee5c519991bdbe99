/** A link from the library to where a text came from. Any other kind of address stays plain text. */
import type { ComponentChildren } from "preact";

import { callBackground } from "../messages/send";
import type { Quote } from "../messages/tab";
import { isOfChosen, readerUrl, withPassage } from "../sites/reader-address";

const SCHEMES = ["http:", "https:", "file:"];
/** The host's links name their passage in a text fragment, which Chromium lets the site's scripts read. */
const TEXT_FRAGMENT = /#?:~:.*/;
const MIDDLE_BUTTON = 1;

interface Props {
  to: string;
  isPdf: boolean;
  /** The passage to scroll to. Its context, if known, tells it from a repeat. */
  passage?: Pick<Quote, "text"> & Partial<Quote>;
  children: ComponentChildren;
}

export function SourceLink({ to, isPdf, passage, children }: Props) {
  if (!SCHEMES.includes(URL.parse(to)?.protocol ?? "") || isOfChosen(to)) return <>{children}</>;
  const url = isPdf
    ? readerUrl({ address: withPassage(to, passage?.text ?? "") })
    : to.replace(TEXT_FRAGMENT, "");
  const follow = (event: MouseEvent) => {
    if (!passage || isPdf || event.button > MIDDLE_BUTTON) return;
    event.preventDefault();
    const isBehind = event.button === MIDDLE_BUTTON || event.ctrlKey || event.metaKey;
    void openAt(url, { start: 0, ...passage }, isBehind);
  };
  return (
    <a href={url} target="_blank" rel="noreferrer" onClick={follow} onAuxClick={follow}>
      {children}
    </a>
  );
}

async function openAt(url: string, quote: Quote, isBehind: boolean): Promise<void> {
  const opener = await chrome.tabs.getCurrent();
  const { id } = await chrome.tabs.create({ url, active: !isBehind, openerTabId: opener?.id });
  if (id !== undefined) await callBackground({ type: "show-passage", tab: id, quote });
}
