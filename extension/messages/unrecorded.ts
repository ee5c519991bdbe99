/** A sign that a page is private. Unlike a block, the user can overrule one for a single visit. */
export type PrivateSign =
  "sensitive-field" | "local-file" | "loopback" | "locked-pdf" | "private-pdf" | "signed-in" | "noindex";

/** Why a page is not recorded. */
export type Unrecorded = "off" | "private" | "blocked" | "paused" | "no-prose" | PrivateSign;
