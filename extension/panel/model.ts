/** What every part of the panel is given: a session's view, the settings, and the ways to change them. */
import type { Quote, Rating } from "../messages/tab";
import { type Action, isEmpty, type ReadySummary, type TabView } from "../messages/view";
import type { BrowserView } from "../sites/browser-view";
import type { Settings } from "../settings/settings";

/** The session of the tab in front. */
export interface Session extends TabView {
  tab: number;
  /** Changes when another article is shown. */
  visit: string;
  title: string;
  /** Missing for the browser's own pages. */
  address?: string;
  /** The file name of the page of ours that the tab shows. The PDF reader counts as its PDF instead. */
  ownPage?: string;
  canOpenReader: boolean;
  /** What the browser itself shows in the tab. It counts only if no source answers there. */
  browserView?: BrowserView;
  act: (action: Action) => void;
  keep: (quote: Quote) => Promise<void>;
  rate: (quote: Quote, rating: Rating) => Promise<void>;
}

export interface Preferences {
  settings: Settings;
  /** Applies changes in the panel at once. The next `save` stores them. */
  preview: (changes: Partial<Settings>) => void;
  save: (changes: Partial<Settings>) => void;
}

export type Model = Session & Preferences;

export interface Props {
  model: Model;
}

/** The summary, if it has anything to list. */
export function listedSummary({ summary, settings }: Model): ReadySummary | undefined {
  return settings.enabled && summary.status === "ready" && !isEmpty(summary.summary) ? summary : undefined;
}
