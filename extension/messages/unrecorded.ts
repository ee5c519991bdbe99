/** Why a page is not recorded. */
export type Unrecorded =
  "off" | "private" | "blocked" | "paused" | "sensitive-field" | "signed-in" | "no-prose";
