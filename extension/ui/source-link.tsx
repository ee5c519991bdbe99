/** A link from the library to where a text came from. Any other kind of address stays plain text. */
import type { ComponentChildren } from "preact";

import { isOfChosen, readerUrl, withPassage } from "../sites/reader-address";

const SCHEMES = ["http:", "https:", "file:"];

interface Props {
  to: string;
  isPdf: boolean;
  /** The passage to scroll to in a PDF. A link to a web page already includes it. */
  passage?: string;
  children: ComponentChildren;
}

export function SourceLink({ to, isPdf, passage = "", children }: Props) {
  if (!SCHEMES.includes(URL.parse(to)?.protocol ?? "") || isOfChosen(to)) return <>{children}</>;
  return (
    <a href={isPdf ? readerUrl({ address: withPassage(to, passage) }) : to} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}
