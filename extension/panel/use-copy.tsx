import { usePassing } from "./use-passing";

const COPIED_MS = 2000;

/**
 * Copies Markdown to the clipboard. Render `outcome` beside the button: it briefly says whether that worked.
 */
export function useCopy(id?: string) {
  const [said, say] = usePassing<string>(COPIED_MS);
  const copy = (markdown: string) =>
    void navigator.clipboard.writeText(markdown).then(
      () => say("Copied as Markdown"),
      () => say("The browser refused the clipboard"),
    );
  const outcome = (
    <p id={id} class="copied" role="status">
      {said}
    </p>
  );
  return { copy, outcome };
}
