/** A message as a sentence (the host words them for a terminal), with what is between backticks as code. */
export function Sentence({ text = "" }: { text?: string }) {
  const sentence = text.replace(/^\p{Ll}/u, (first) => first.toUpperCase()).replace(/[\p{L}\d)`]$/u, "$&.");
  return (
    <>{sentence && sentence.split("`").map((part, index) => (index % 2 ? <code>{part}</code> : part))}</>
  );
}
