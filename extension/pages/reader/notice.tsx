/** Progress, the question for a password, and what went wrong. */
import { useLayoutEffect, useRef } from "preact/hooks";

import { pickPdf } from "../../ui/pdf-choice";
import { Sentence } from "../../ui/sentence";
import { MAX_PASSWORD_CHARS } from "../../wire/limits";
import type { Step } from "./opening";

const WORKING = { downloading: "Loading the file…", reading: "Finding the key points…" };

export function Notice({ step }: { step: Step }) {
  if (step.name === "ready") return null;
  return (
    <section id="notice" data-step={step.name} aria-label="Status">
      <Words step={step} />
    </section>
  );
}

function Words({ step }: { step: Exclude<Step, { name: "ready" }> }) {
  if (step.name === "locked") return <Password {...step} />;
  if (!("message" in step)) {
    return (
      <label aria-live="polite">
        {WORKING[step.name]} <progress value={step.share} />
      </label>
    );
  }
  return (
    <>
      <p role="alert">
        <strong>{step.name === "no-text" && "No highlights. "}</strong>
        <Sentence text={step.message} />
      </p>
      {step.name === "no-file" && (
        <button id="choose" class="primary" onClick={pickPdf}>
          Choose the file
        </button>
      )}
      {step.name === "no-text" && step.retry && <button onClick={step.retry}>Try again</button>}
      <GoBack />
    </>
  );
}

function GoBack() {
  return history.length > 1 ? <button onClick={() => history.back()}>Go back</button> : null;
}

function Password(step: Extract<Step, { name: "locked" }>) {
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    field.current?.focus();
    field.current?.select();
  }, [step.answer]);
  const onSubmit = (event: Event) => {
    event.preventDefault();
    step.answer(field.current?.value ?? "");
  };
  return (
    <>
      <form onSubmit={onSubmit}>
        <label for="password" aria-live="assertive">
          {step.wasWrong ? "That password is wrong. Try again:" : "This PDF is locked. Its password:"}
        </label>
        <input
          id="password"
          ref={field}
          type="password"
          autocomplete="off"
          maxLength={MAX_PASSWORD_CHARS}
          required
        />
        <button class="primary">Open</button>
      </form>
      <GoBack />
    </>
  );
}
