/** Passes on the discussions of articles that the user opens on other sites. Only the host holds them. */
import type { Message, TabCalls } from "../messages/calls";
import { postOfCommentsPage, THREAD_SITE_PATTERNS, threadSite } from "../sites/thread-sites";
import { MAX_THREAD_SITE_CHARS, MAX_THREAD_URL_CHARS } from "../wire/limits";
import type { DropThreads, Thread } from "../wire/salience";
import { command } from "./sources";
import { Emitter } from "./emitter";
import { FollowedLinks } from "./followed-link";
import { type Caller, mayRecord, mayRecordCaller } from "./gates";
import type { Host } from "./host/host";

/** The query parameters that identify a Hacker News thread and its page. Others only sort or track. */
const NAMING_PARAMETERS = ["id", "p"];

export class Threads {
  /** Fires when the host's threads have changed, so that the marks in open tabs may be out of date. */
  readonly changed = new Emitter();
  private readonly links = new FollowedLinks();
  /** Counts calls to `drop`, so that a link still being followed does not restore a dropped thread. */
  private drops = 0;

  constructor(private readonly host: Host) {
    host.connected.listen(() => void askOpenThreads());
  }

  relay({ url, about, comments, followedAt }: Message<TabCalls, "thread">, caller: Caller): void {
    const site = siteOf(url, about, caller.sender.url);
    if (!site || !mayRecordCaller(caller, url)) return;
    const address = threadAddress(url);
    if (address.length > MAX_THREAD_URL_CHARS || about.length > MAX_THREAD_URL_CHARS) return;
    const thread: Thread = { type: "thread", url: address, site, about, comments };
    if (followedAt === undefined) void this.tell(thread);
    else if (threadSite(url)) void this.follow(thread, caller, followedAt);
  }

  private async follow(thread: Thread, { tab, settings }: Caller, clickedAt: number): Promise<void> {
    const { drops } = this;
    const landing = await this.links.landing(tab, clickedAt);
    const url = landing?.url;
    if (!url || url === thread.about || url.length > MAX_THREAD_URL_CHARS || threadSite(url) === thread.site)
      return;
    if (drops === this.drops && mayRecord(landing, [], settings))
      await this.tell({ ...thread, leads_to: url });
  }

  /** Drops the host's threads after the blocklist changes. Those still open and allowed are sent again. */
  async drop(): Promise<void> {
    this.drops++;
    await this.tell({ type: "drop_threads" });
    await askOpenThreads();
  }

  private async tell(message: Thread | DropThreads): Promise<void> {
    try {
      await this.host.tell(message);
    } catch {
      return; // Open threads are asked for again once there is a host.
    }
    this.changed.emit();
  }
}

/**
 * The thread's site, taken from the sender's URL as the browser reports it, since any page can copy a site's
 * markup.
 */
function siteOf(url: string, about: string, vouched = ""): string | undefined {
  const site = threadSite(vouched);
  if (site) return threadSite(url) === site ? site : undefined;
  // Any other site may report comments only on its own posts.
  const address = URL.parse(url);
  const isOwn = postOfCommentsPage(url) === about && address?.origin === URL.parse(vouched)?.origin;
  return isOwn ? address?.hostname.slice(0, MAX_THREAD_SITE_CHARS) : undefined;
}

async function askOpenThreads(): Promise<void> {
  for (const { id } of await chrome.tabs.query({ url: THREAD_SITE_PATTERNS, discarded: false })) {
    if (id !== undefined) void command(id, { type: "resend-thread" });
  }
}

function threadAddress(url: string): string {
  const address = new URL(url);
  const naming = [...address.searchParams].filter(([name]) => NAMING_PARAMETERS.includes(name));
  address.search = new URLSearchParams(naming).toString();
  address.hash = "";
  return address.href;
}
