/** The switch that has titles and key points stored. It reports through the page's <Outcome />. */
import { askHost } from "../messages/host-client";
import type { LibraryState } from "../wire/library";
import { confirmAction } from "./confirm";
import { counted } from "./reactions";
import { FORGETTING_MS } from "./forgetting";
import { run, say } from "./tasks";

interface Props {
  /** Absent while the host cannot be reached. */
  state?: LibraryState;
  changed: (state: LibraryState) => void;
}

export function KeyPointsSwitch({ state, changed }: Props) {
  const isOn = state?.stores_key_points ?? false;
  const stored = state?.summarized ?? 0;
  const articles = counted(stored, "article");

  const store = async (enabled: boolean, erase = false) =>
    changed(await askHost<LibraryState>({ type: "store_key_points", enabled, erase }, FORGETTING_MS));

  const toggle = (box: HTMLInputElement, enabled = box.checked) =>
    run(async () => {
      await store(enabled).catch((error) => {
        box.checked = isOn;
        throw error;
      });
      return enabled ? "Key points are stored from now on." : "No more key points are stored.";
    });

  const erase = async () => {
    const question = `Erase the titles and key points of ${articles}?`;
    const detail = "Your kept passages and your profile stay. This cannot be undone.";
    if (!(await confirmAction(question, detail, "Erase"))) return;
    run(async () => {
      say("Erasing…");
      await store(false, true);
      document.getElementById("store-key-points")?.focus();
      return `Erased the key points of ${articles}.`;
    });
  };

  return (
    <div class="stack">
      <label>
        <input
          id="store-key-points"
          type="checkbox"
          aria-describedby="key-points-hint"
          checked={isOn}
          indeterminate={!state}
          disabled={!state}
          onChange={(event) => toggle(event.currentTarget)}
        />{" "}
        Store the title and key points of each article I read
      </label>
      <p id="key-points-hint" class="muted small">
        A search then finds articles that you kept nothing from. Each article's full address and a few
        sentences stay on this computer, unencrypted, until you forget it or it expires.
        {isOn && stored > 0 && ` Stored so far: ${articles}.`}
      </p>
      {!isOn && stored > 0 && (
        <p class="notice row">
          The key points of {articles} are still stored.
          <button id="erase-key-points" class="danger" onClick={() => void erase()}>
            Erase them…
          </button>
        </p>
      )}
    </div>
  );
}
