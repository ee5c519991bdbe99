/** Wires the background together. Listeners are added at once, so that their events can wake it. */
import type { Outcome } from "../common/background-port";
import { HOST_MESSAGES_PORT, type HostCall } from "../common/host-client";
import { toFault } from "../common/host-error";
import type { HostReply } from "../common/host-messages";
import { type PanelCall, VIEW_CHANGES_PORT } from "../common/panel-messages";
import { loadSettings, type Settings } from "../common/settings";
import type { GetAttended, GetZoom, Report, StateChanged } from "../common/tab-messages";
import { attendedTab, followAttendedTab } from "./attended-tab";
import { Broadcast } from "./broadcast";
import { injectIntoOpenTabs } from "./content-scripts";
import { isOwnPage, topFrameTab } from "./gates";
import { HeldPages } from "./held-pages";
import { Host } from "./host";
import { Summaries } from "./summaries";
import { openPanel, showFault } from "./toolbar";

type Sender = chrome.runtime.MessageSender;
type FromTab = Report | StateChanged | GetZoom | GetAttended;
type FromOwnPage = HostCall | PanelCall;

const SUMMARY_SETTINGS: (keyof Settings)[] = ["enabled", "ratio", "kappa", "unit", "summaryMethod"];

const host = new Host();
const pages = new HeldPages(host);
const summaries = new Summaries(host, pages);

let cameraStatus: HostReply | undefined;
const hostMessages = new Broadcast<HostReply>(HOST_MESSAGES_PORT, () => cameraStatus);
const viewChanges = new Broadcast<number | null>(VIEW_CHANGES_PORT, () => null);

let lastTurn: Promise<unknown> = Promise.resolve();

/** Starts tasks in the order of the calls, each with the settings as they are then, never a stale copy. */
function withSettings<Result>(task: (settings: Settings) => Result | Promise<Result>): Promise<Result> {
  const turn = lastTurn.then(loadSettings);
  lastTurn = turn.catch(() => undefined);
  return turn.then((settings) => {
    host.configure(settings);
    return task(settings);
  });
}

function showHealth(): void {
  showFault(host.health.fault);
  viewChanges.post(null);
}

function answerOwnPage(call: FromOwnPage, settings: Settings): Promise<unknown> {
  switch (call.type) {
    case "check-host":
      return host.check();
    case "ask-host":
      return host.ask(call.request, call.timeoutMs);
    case "tell-host":
      return host.tell(call.message);
    case "get-view":
      return summaries.view(call.tab, settings);
    case "reveal-pick":
      return summaries.reveal(call.tab, call.pick);
    case "toggle-summary":
      return summaries.toggle(call.tab, settings);
  }
}

function route(message: FromTab | FromOwnPage, sender: Sender): Promise<unknown> | undefined {
  const tab = topFrameTab(sender);
  switch (message.type) {
    case "check-host":
    case "ask-host":
    case "tell-host":
    case "get-view":
    case "reveal-pick":
    case "toggle-summary":
      if (!isOwnPage(sender)) return undefined;
      return withSettings((settings) => answerOwnPage(message, settings)).then(
        (value): Outcome => ({ value }),
        (error): Outcome => ({ fault: toFault(error) }),
      );
    case "get-attended":
      return attendedTab().then((attended) => tab !== undefined && attended === tab);
    case "get-zoom":
      return tab === undefined ? undefined : chrome.tabs.getZoom(tab);
    case "state-changed":
      if (tab !== undefined) void summaries.reconcile(tab);
      return undefined;
    case "page":
    case "comments":
    case "snapshot":
    case "away":
    case "selected":
    case "close":
      void withSettings((settings) => pages.relay(message, sender, settings));
      return undefined;
  }
}

chrome.runtime.onMessage.addListener((message: FromTab | FromOwnPage, sender, respond) => {
  const answer = route(message, sender);
  answer?.then(respond, () => respond());
  return answer !== undefined;
});

chrome.action.onClicked.addListener(({ id, windowId }) => {
  if (id === undefined) return;
  if (!summaries.isShown(id)) openPanel(windowId);
  void withSettings((settings) => summaries.toggle(id, settings));
});

chrome.tabs.onUpdated.addListener((tab, { status }) => {
  if (status === "complete") void summaries.reconcile(tab);
});

chrome.tabs.onRemoved.addListener((tab) => {
  summaries.drop(tab);
  void withSettings(() => pages.release(tab));
});

chrome.storage.local.onChanged.addListener((changes) => {
  void withSettings((settings) => {
    if (SUMMARY_SETTINGS.some((name) => name in changes)) summaries.refresh(settings);
    if ("salienceMethod" in changes) pages.repaintPassages(settings);
  });
});

chrome.runtime.onInstalled.addListener(({ reason }) => {
  void withSettings(async ({ enabled }) => {
    if (reason === "install" && !enabled) await chrome.tabs.create({ url: "welcome.html" });
  });
});

summaries.changed.listen((tab) => viewChanges.post(tab));
host.connected.listen(showHealth);
host.disconnected.listen(() => {
  cameraStatus = undefined;
  showHealth();
});
host.messages.listen((message) => {
  if (message.type === "camera_status") cameraStatus = message;
  hostMessages.post(message);
});

followAttendedTab();
void injectIntoOpenTabs();
