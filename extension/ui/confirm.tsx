/** Asks before something that cannot be taken back. The page's stylesheet imports confirm.css. */
import { type ReadonlySignal, signal } from "@preact/signals";
import { type ComponentChildren, render } from "preact";

/** What will be lost. */
export interface Loss {
  /** A signal, if it changes with the choices. */
  sentence: string | ReadonlySignal<string>;
  /** Shown below the sentence, for the user to narrow the loss. */
  choices?: ComponentChildren;
}

/**
 * Shows a confirmation dialog, and resolves to true if the user presses the button named `action`. That
 * button is disabled until `comingLoss`, if given, has resolved and is shown.
 */
export function confirmAction(
  question: string,
  detail: string,
  action = "Forget",
  comingLoss?: Promise<Loss>,
): Promise<boolean> {
  const loss = signal<Loss>();
  void comingLoss?.then((known) => (loss.value = known));
  const Form = () => (
    <form class="stack" method="dialog">
      <h2 id="confirm-title">{question}</h2>
      <p id="confirm-detail">{detail}</p>
      {comingLoss && (
        <p id="confirm-loss" role="status">
          {loss.value?.sentence ?? "Checking…"}
        </p>
      )}
      {loss.value?.choices}
      <p class="row">
        <button value="cancel" autofocus>
          Cancel
        </button>
        <button class="danger" value={action.toLowerCase()} disabled={comingLoss && !loss.value}>
          {action}
        </button>
      </p>
    </form>
  );
  const dialog = Object.assign(document.createElement("dialog"), { id: "confirm", className: "card" });
  dialog.setAttribute("aria-labelledby", "confirm-title");
  dialog.setAttribute("aria-describedby", comingLoss ? "confirm-detail confirm-loss" : "confirm-detail");
  render(<Form />, dialog);
  document.getElementById(dialog.id)?.remove(); // the last dialog, if its close event has not fired yet
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === action.toLowerCase());
    };
  });
}
