/** Asks before something that cannot be taken back. The page's stylesheet imports confirm.css. */
import { element } from "./dom";

/** What will be lost. */
export interface Loss {
  sentence: string;
  /** Shown below it, for the user to narrow the loss. `say` replaces the sentence. */
  choices?: (say: (sentence: string) => void) => Node;
}

/**
 * Resolves to true if the user presses the button named `action`.
 * `loss` takes time to work out. The button is disabled until it is on show.
 */
export function confirmAction(
  question: string,
  detail: string,
  action = "Forget",
  loss?: Promise<Loss>,
): Promise<boolean> {
  const title = Object.assign(element("h2", "", question), { id: "confirm-title" });
  const description = Object.assign(element("p", "", detail), { id: "confirm-detail" });
  const value = action.toLowerCase();
  const cancel = Object.assign(element("button", "", "Cancel"), { value: "cancel", autofocus: true });
  const agree = Object.assign(element("button", "danger", action), { value });
  const form = element("form", "stack", title, description, element("p", "row", cancel, agree));
  if (loss) {
    const line = Object.assign(element("p", "", "Checking…"), { id: "confirm-loss", role: "status" });
    description.after(line);
    agree.disabled = true;
    void loss.then(({ sentence, choices }) => {
      line.textContent = sentence;
      if (choices) line.after(choices((changed) => (line.textContent = changed)));
      agree.disabled = false;
    });
  }
  form.method = "dialog";
  const dialog = Object.assign(element("dialog", "card", form), { id: "confirm" });
  dialog.setAttribute("aria-labelledby", title.id);
  dialog.setAttribute("aria-describedby", loss ? `${description.id} confirm-loss` : description.id);
  document.getElementById(dialog.id)?.remove(); // closed, with its event still to come
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === value);
    };
  });
}
