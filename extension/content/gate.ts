/** Decides whether a page is recorded. */
import type { Unrecorded } from "../messages/unrecorded";
import type { Settings } from "../settings/settings";
import { isAllowed, isBlocked } from "../sites/blocklist";
import type { FrameFields } from "./frames/fields";
import type { Scan, Source } from "./source";

export class Gate {
  /** The blocklist is long, and is asked before every report. */
  private verdict: { href: string; settings: Settings; isBlocked: boolean } | undefined;
  private allowedVisit: string | undefined;

  constructor(
    private readonly source: Source,
    private readonly frameFields: FrameFields,
  ) {}

  /** The user wants this visit recorded, although the page looks private. */
  allow(visit: string): void {
    this.allowedVisit = visit;
  }

  /** The reasons that are known without reading the page. */
  refusal(settings: Settings, scan: Scan | undefined): Unrecorded | null {
    if (!settings.enabled) return "off";
    if (chrome.extension.inIncognitoContext) return "private";
    const href = this.source.address();
    if (this.verdict?.href !== href || this.verdict.settings !== settings) {
      this.verdict = { href, settings, isBlocked: isBlocked(href, settings) };
    }
    if (this.verdict.isBlocked) return "blocked";
    // An article's frame is of the page's origin, but a rule may name its path.
    const framed = scan?.address === href ? scan.frameAddress : undefined;
    if (framed?.startsWith("http") && isBlocked(framed, settings)) return "blocked";
    return settings.paused ? "paused" : null;
  }

  unrecorded(settings: Settings, scan: Scan | undefined, visit: string): Unrecorded | null {
    const refusal = this.refusal(settings, scan);
    if (refusal) return refusal;
    if (this.source.showsSensitiveField() || this.frameFields.areShown) return "sensitive-field";
    if (!scan?.hasProse) return "no-prose";
    if (visit === this.allowedVisit) return null;
    const { looksSignedIn, address } = scan.withoutFrames ?? scan;
    return looksSignedIn && !isAllowed(address, settings) ? "signed-in" : null;
  }
}
