/** Decides whether a page is recorded. */
import type { Unrecorded } from "../messages/unrecorded";
import type { Settings } from "../settings/settings";
import { isBlocked } from "../sites/blocklist";
import { isOverruled, signsOfAddress } from "../sites/private-signs";
import type { FrameFields } from "./frames/fields";
import type { Scan, Source } from "./source";

export class Gate {
  /** The last blocklist verdict, cached because the list is long and is consulted before every report. */
  private verdict: { href: string; settings: Settings; isBlocked: boolean } | undefined;
  private allowed: { visit: string; address: string; withField: boolean } | undefined;

  constructor(
    private readonly source: Source,
    private readonly frameFields: FrameFields,
  ) {}

  /**
   * Records this visit although the page looks private. A sensitive field that appears later still stops it.
   */
  allow(visit: string): void {
    this.allowed = { visit, address: this.source.address(), withField: this.showsField() };
  }

  /** Why the page is not recorded, judging by settings and address alone. Null if those allow it. */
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
    const address = this.source.address();
    const allowed =
      this.allowed?.visit === visit && this.allowed.address === address ? this.allowed : undefined;
    const heedsFields = !allowed?.withField && !isOverruled("sensitive-field", address, settings);
    if (heedsFields && this.showsField()) return "sensitive-field";
    if (!scan?.hasProse) return "no-prose";
    if (allowed) return null;
    const signs = [...signsOfAddress(address), ...((scan.withoutFrames ?? scan).signs ?? [])];
    return signs.find((sign) => !isOverruled(sign, address, settings)) ?? null;
  }

  private showsField(): boolean {
    return this.source.showsSensitiveField() || this.frameFields.areShown;
  }
}
