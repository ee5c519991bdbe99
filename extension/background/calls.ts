/** Answers the calls that sources and our own pages make to the background. */
import type { Handlers, PageCalls, TabCalls } from "../messages/calls";
import { type Outcome, toFault } from "../messages/fault";
import { handle, receive } from "../messages/receive";
import type { Report } from "../messages/tab";
import { desktopOf } from "../screen/desktop";
import type { Settings } from "../settings/settings";
import { pageCommands } from "../ui/shortcuts";
import { allowPageIn } from "./allowed-pages";
import { attendedTab } from "./attended-tab";
import type { Camera } from "./camera";
import { askFrame, findFrameFields, openFrame } from "./frames";
import { type Caller, isOwnPage, mayRecordCaller, type WithSettings } from "./gates";
import type { Host } from "./host/host";
import { showPassage } from "./locating";
import { writeNote } from "./note-window";
import { takeHandedPdf } from "./pdf-tabs";
import type { Sessions } from "./sessions";
import { addPaintStyles, command } from "./sources";
import type { Threads } from "./threads";

interface Parts {
  host: Host;
  sessions: Sessions;
  threads: Threads;
  camera: Camera;
}

export function answerCalls(parts: Parts, withSettings: WithSettings): void {
  const [fromPages, fromTabs] = [pageHandlers(parts), tabHandlers(parts)];
  receive<PageCalls>(fromPages, (message, sender) => {
    if (!isOwnPage(sender)) return undefined;
    return withSettings((settings) => handle(fromPages, message, settings)).then(
      (value): Outcome => ({ value }),
      (error): Outcome => ({ fault: toFault(error) }),
    );
  });
  receive<TabCalls>(fromTabs, (message, sender) => {
    const tab = sender.tab?.id;
    // A subframe may send only `frame-changed`, which carries no data.
    if (tab === undefined || (sender.frameId !== 0 && message.type !== "frame-changed")) return undefined;
    return withSettings((settings) => handle(fromTabs, message, { tab, sender, settings }));
  });
}

function pageHandlers({ host, sessions }: Parts): Handlers<PageCalls, Settings> {
  return {
    "check-host": ({ afresh }) => host.check(afresh),
    "ask-host": ({ request, timeoutMs }) => host.ask(request, { timeoutMs }),
    "tell-host": ({ message }) => host.tell(message),
    act: async ({ tab, action }, settings) => {
      if (action.type === "record-visit") await allowPageIn(tab);
      sessions.open(tab, settings).tell(tab, action);
    },
    rate: ({ tab, quote, rating }) => sessions.rate(tab, quote, rating),
    "keep-pick": async ({ tab, quote }, settings) => {
      const outcome = await sessions.open(tab, settings).keep(tab, quote);
      if ("refusal" in outcome) throw new Error(outcome.refusal);
    },
    "show-passage": ({ tab, quote }) => showPassage(tab, quote),
    "take-pdf": ({ tab, address }) => takeHandedPdf(tab, address),
  };
}

function tabHandlers({ host, sessions, threads, camera }: Parts): Handlers<TabCalls, Caller> {
  const relay = (report: Report, caller: Caller) => {
    const { tab, sender, settings } = caller;
    const mayRecord = mayRecordCaller(caller, report.type === "page" ? report.url : undefined);
    sessions
      .open(tab, settings)
      .tell(tab, { type: "report", report, mayRecord, documentId: sender.documentId });
  };
  return {
    state: ({ state }, { tab, sender, settings }) => {
      // Ignore a page that is prerendered or in the back/forward cache: the tab does not show it.
      if ((sender.documentLifecycle ?? "active") !== "active") return;
      sessions.open(tab, settings).tell(tab, { type: "page", page: state });
    },
    page: relay,
    comments: relay,
    away: relay,
    selected: relay,
    close: relay,
    snapshot: (report, caller) => {
      camera.readingTab = caller.tab;
      relay(report, caller);
    },
    click: (click, caller) => camera.relayClick(click, caller),
    thread: (thread, caller) => threads.relay(thread, caller),
    "rate-highlight": ({ pick, rating }, { tab }) =>
      sessions.rateHighlight(tab, pick, rating).then(
        () => true,
        () => false,
      ),
    keep: ({ quote }, { tab, settings }) => sessions.open(tab, settings).keep(tab, quote),
    "change-kept": async ({ uuid, change }, { tab }) => {
      if (change === "note") await writeNote(tab, uuid);
      else await host.ask({ type: `${change}_kept`, uuid });
      return true;
    },
    point: (point, { tab }) => sessions.tell(tab, point),
    "previous-highlight": (_, { tab }) => sessions.tell(tab, { type: "step", direction: "previous" }),
    "get-page-commands": pageCommands,
    "add-paint-styles": (_, { tab }) => addPaintStyles(tab),
    "get-attended": async (_, { tab }) => (await attendedTab()) === tab,
    "get-desktop": (_, { tab }) => desktopOf(tab),
    "open-frame": ({ key }, caller) => openFrame(key, caller),
    "find-frame-fields": (_, caller) => findFrameFields(caller),
    "read-frame": askFrame,
    "reveal-in-frame": askFrame,
    "frame-changed": (_, { tab }) => command(tab, { type: "refresh-frames" }),
  };
}
