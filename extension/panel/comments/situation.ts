/** What the Comments tab says in place of its list. */
import { spotDisplayAt, siteDisplayAt } from "../../settings/settings";
import { counted } from "../../ui/reactions";
import type { Model } from "../model";
import { failure, obstacleOf, type Situation } from "../situations";
import { openFeedback } from "./feedback";

const ask = ({ act }: Model) => act({ type: "wish", wishes: { spots: true } });

const LOADING: Situation = { name: "loading", title: "Reading the comments…", text: "" };
const PRIVATE: Situation = {
  name: "idle",
  title: "This page stays private",
  text: "Its comments are read only when you ask, on this computer, and nothing of them is kept.",
  action: { label: "Read the comments", run: ask },
};
const NO_ARTICLE: Situation = {
  name: "no-text",
  title: "No article here",
  text: "Open a post, and its best comments and the sentences that they are about appear by themselves.",
  action: { label: "Try this page anyway", run: ask },
};
const NO_COMMENTS: Situation = {
  name: "no-comments",
  title: "No comments on this page",
  text: "If they load late, scroll down to them. A thread about this page counts too: open it on Hacker News, Reddit or Lobsters.",
  action: { label: "Paste feedback", run: openFeedback },
};
const NO_FEEDBACK: Situation = {
  ...NO_COMMENTS,
  title: "No feedback on this PDF yet",
  text: "Paste its reviews, or a colleague's notes, to see which sentences they are about.",
};

function off({ address, settings }: Model): Situation {
  const where = siteDisplayAt(address, settings) ? "on this site" : "on all sites";
  const text = "Nothing is marked, and no comments are matched with the article. Change that in the menu.";
  return { name: "comments-off", title: `Comments are off ${where}`, text };
}

function nothingSpecific(comments: number): Situation {
  const text = `Dwellmark read ${counted(comments, "comment")} and found none to recommend, and nothing to mark.`;
  return { name: "nothing-specific", title: "Nobody reacted to anything specific", text };
}

/**
 * The notice that most comments are on another page. It also shows above the list, until those have arrived.
 */
export function moreComments({ page, discussion }: Model): Situation | undefined {
  const url = page?.commentsPage;
  // In a private window or on a blocked site, that page would not be read.
  if (!url || page.unrecorded || discussion.status !== "ready") return undefined;
  const read = discussion.sources.find(({ kind }) => kind === "page")?.comments ?? 0;
  if (read > (page.shownComments?.length ?? 0)) return undefined;
  return {
    name: "more-comments",
    title: "Most comments are on another page",
    text: "Open the post's comments page in another tab, and those that it loads count here too.",
    action: { label: "Open the comments", run: () => chrome.tabs.create({ url, active: false }) },
  };
}

export function commentsSituation(model: Model): Situation | undefined {
  const { settings, page, host, isLoading, address, discussion, wishes } = model;
  const obstacle = obstacleOf(model);
  if (obstacle) return obstacle;
  if (spotDisplayAt(address, settings) === "off") return off(model);
  const fault = discussion.status === "failed" ? discussion.fault : host.fault;
  if (fault) return failure(fault, "The comments could not be read", ask);
  if (discussion.status !== "ready") {
    if (isLoading || !page?.unrecorded || wishes.spots || page.painted) return LOADING;
    return page.unrecorded === "no-prose" ? NO_ARTICLE : PRIVATE;
  }
  if (discussion.spots.length > 0 || discussion.worthReading.length > 0) return undefined;
  const more = moreComments(model);
  if (more) return more;
  if (discussion.sources.length === 0) return page?.pdf ? NO_FEEDBACK : NO_COMMENTS;
  return nothingSpecific(discussion.sources.reduce((sum, { comments }) => sum + comments, 0));
}
