/** The calibration page. */
import { computed } from "@preact/signals";
import { render } from "preact";

import { byId } from "../../ui/dom";
import { Brand, drawn } from "../../ui/page";
import { Sentence } from "../../ui/sentence";
import { CameraChoice, FramingAdvice, Mirror } from "./preview";
import { calibrate, frame, type Result, step } from "./steps";

const look = () => void frame();

async function closeTab(): Promise<void> {
  const tab = await chrome.tabs.getCurrent();
  if (tab?.id !== undefined) await chrome.tabs.remove(tab.id);
}

function Intro() {
  return (
    <>
      <h1 tabIndex={-1}>Calibrate the camera</h1>
      <p>
        First you check the picture. Then you follow a dot across the screen and read six short paragraphs,
        while Dwellmark learns how your eyes appear. That takes about a minute.
      </p>
      <p id="effects" class="notice warning">
        Turn off <strong>Center Stage</strong> on a Mac, and <strong>Automatic Framing</strong> and{" "}
        <strong>Eye Contact</strong> on Windows, and leave them off. They move the picture or your eyes in it.
      </p>
      <p class="muted">
        Pictures are analysed on this computer and never saved. After a good calibration, the camera comes on
        only while you read a recorded page.
      </p>
      {/* On offer here too, since another camera may work when one has failed. */}
      <CameraChoice changed={look} />
      <p>
        <button id="look" class="primary" onClick={look}>
          Turn on the camera
        </button>
      </p>
    </>
  );
}

function Framing({ isReady }: { isReady: boolean }) {
  return (
    <>
      <h1 tabIndex={-1}>Sit facing the screen</h1>
      <div class="columns">
        <Mirror />
        <ul class="stack">
          <li>Look at the dot wherever it stops.</li>
          <li>Let your head move a little, as it does when you read. Do not hold it stiff.</li>
          <li>Then read the marked paragraphs.</li>
          <li>
            The mouse plays no part. <kbd>Esc</kbd> stops.
          </li>
        </ul>
      </div>
      <FramingAdvice />
      <CameraChoice changed={look} />
      <p>
        <button id="start" class="primary" disabled={!isReady} onClick={() => void calibrate(false)}>
          Start
        </button>
      </p>
    </>
  );
}

function TouchUp() {
  return (
    <>
      <h1 tabIndex={-1}>Touch up the calibration</h1>
      <p>Sit as you do when you read, and look at a dot in four places. It takes five seconds.</p>
      <p>
        <button id="start-touch-up" class="primary" onClick={() => void calibrate(true)}>
          Turn on the camera and start
        </button>
      </p>
    </>
  );
}

function Verdict({ verdict, explanation, remedy, accepted, estimates, size: { width, height } }: Result) {
  return (
    <>
      <h1 id="verdict" tabIndex={-1}>
        {verdict}
      </h1>
      <p id="explanation">{explanation}</p>
      <p id="remedy" class="notice warning" hidden={!remedy}>
        {remedy}
      </p>
      <figure class="stack">
        <svg id="misses" role="img" aria-labelledby="misses-caption" viewBox={`0 0 ${width} ${height}`}>
          {estimates.map(({ target_x, target_y, x, y }) => (
            <>
              <circle class="target" cx={target_x} cy={target_y} r={width / 70} />
              <line x1={target_x} y1={target_y} x2={x} y2={y} />
              <circle class="estimate" cx={x} cy={y} r={width / 250} />
            </>
          ))}
        </svg>
        <figcaption id="misses-caption" class="muted small">
          Your screen. Rings are the dots of the check; each line leads to where the tracker placed your gaze.
        </figcaption>
      </figure>
      <p class="row">
        <button id="done" class={accepted ? "primary" : ""} onClick={() => void closeTab()}>
          Done
        </button>
        <button id="again" class={accepted ? "" : "primary"} onClick={look}>
          Calibrate again
        </button>
      </p>
    </>
  );
}

function Page() {
  const shown = step.value;
  return (
    <>
      <Brand />
      {shown.name === "intro" && shown.problem && (
        <p id="problem" class="notice danger" role="alert">
          <Sentence text={shown.problem} />
        </p>
      )}
      <section id={shown.name} class="stack">
        {shown.name === "intro" && <Intro />}
        {shown.name === "framing" && <Framing isReady={shown.isReady} />}
        {shown.name === "touch-up" && <TouchUp />}
        {shown.name === "result" && <Verdict {...shown.result} />}
      </section>
    </>
  );
}

render(<Page />, byId("steps"));
// A screen reader starts each step at its heading.
computed(() => step.value.name).subscribe(
  () => void drawn().then(() => document.querySelector("h1")?.focus()),
);
