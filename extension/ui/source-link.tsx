/** A link from the library to where a text came from. Any other kind of address stays plain text. */
import type { ComponentChildren } from "preact";

import { readerUrl } from "../sites/reader-address";

const SCHEMES = ["http:", "https:", "file:"];

interface Props {
  to: string;
  isPdf: boolean;
  children: ComponentChildren;
}

export function SourceLink({ to, isPdf, children }: Props) {
  if (!SCHEMES.includes(URL.parse(to)?.protocol ?? "")) return <>{children}</>;
  return (
    <a href={isPdf ? readerUrl({ address: to }) : to} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}
