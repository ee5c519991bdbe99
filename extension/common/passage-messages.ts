/** What is said about the passages that commenters reacted to, among the panel, the background and a tab. */
import type { Span } from "../wire/page";
import type { Passage, Source } from "../wire/salience";
import type { Fault } from "./host-error";

export interface Discussion {
  revision: string;
  passages: Passage[];
  sources: Source[];
}

export type PassageCommand =
  /** Without `asked`, the page is given no more than its own comments would tell it. */
  | ({ type: "paint-passages"; asked: boolean } & Discussion)
  | { type: "reveal-comment"; revision: string; comment: string; span: Span };

export type DiscussionState =
  /** `withheld`: the host has not been given the page. */
  | { status: "withheld" | "loading" }
  | ({ status: "ready" } & Discussion)
  | { status: "failed"; fault: Fault };

export interface PassageView {
  discussion: DiscussionState;
  /** The user asked to see the passages in this page. */
  asked: boolean;
  feedback: string;
}

export type PassageCall =
  /** Answered with a PassageView. */
  | { type: "passages:view"; tab: number }
  | { type: "passages:ask"; tab: number; asked: boolean }
  | { type: "passages:feedback"; tab: number; feedback: string }
  | { type: "passages:reveal"; tab: number; revision: string; span: Span }
  | { type: "passages:reveal-comment"; tab: number; revision: string; comment: string; span: Span };

export function isPassageCall(message: { type: string }): message is PassageCall {
  return message.type.startsWith("passages:");
}
