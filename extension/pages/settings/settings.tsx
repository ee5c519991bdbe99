/** The settings page: whether and where Dwellmark records, and what it keeps. */
import { render } from "preact";

import type { Settings } from "../../settings/settings";
import { byId } from "../../ui/dom";
import { KeyPointsSwitch } from "../../ui/key-points";
import { Brand, Card, focusFirst } from "../../ui/page";
import { cameraStatus } from "../../ui/state/camera";
import { host } from "../../ui/state/host";
import { followProfile } from "../../ui/state/profile";
import { changeSettings, settings } from "../../ui/state/settings";
import { Outcome } from "../../ui/tasks";
import { History } from "./history";
import { describeRecording } from "./recording-status";
import { Sites } from "./sites";
import { library, reload } from "./state";
import { Switch } from "./switch";

function Recording() {
  const { enabled, paused } = settings.value;
  const turnOff = () => {
    void changeSettings({ enabled: false });
    void focusFirst("turn-on");
  };
  return (
    <Card name="recording" title="Recording">
      <p id="state" role="status">
        {describeRecording(settings.value, host.value, cameraStatus.value?.state)}
      </p>
      <p class="row">
        <button id="pause" hidden={!enabled} onClick={() => void changeSettings({ paused: !paused })}>
          {paused ? "Resume" : "Pause"}
        </button>
        <button id="turn-off" hidden={!enabled} onClick={turnOff}>
          Turn off
        </button>
        <span class="muted small" hidden={!enabled}>
          You still get summaries while paused. Neither button deletes anything.
        </span>
        <a id="turn-on" class="button primary" href="welcome.html" hidden={enabled}>
          Turn on at the welcome page
        </a>
      </p>
    </Card>
  );
}

function Library() {
  return (
    <Card name="library" title="Library">
      <KeyPointsSwitch state={library.value} changed={(latest) => (library.value = latest)} />
      <Switch name="showKept" id="show-kept" hint="show-kept-hint">
        Always highlight my kept passages when I return to a page
      </Switch>
      <p id="show-kept-hint" class="muted small">
        A site can then tell that you kept something there, but not what or where.
      </p>
    </Card>
  );
}

function Choice<Name extends "unit" | "summaryMethod">(props: {
  id: string;
  name: Name;
  label: string;
  options: Record<Settings[Name], string>;
}) {
  return (
    <p class="row">
      <label for={props.id}>{props.label}</label>
      <select
        id={props.id}
        value={settings.value[props.name]}
        onChange={({ currentTarget }) => void changeSettings({ [props.name]: currentTarget.value })}
      >
        {Object.entries<string>(props.options).map(([value, text]) => (
          <option value={value}>{text}</option>
        ))}
      </select>
    </p>
  );
}

render(
  <>
    <header class="stack">
      <Brand />
      <h1>Settings</h1>
      <p class="muted">
        What Dwellmark learns stays on this computer. <a href="profile.html">See your profile</a> or{" "}
        <a href="library.html">your library</a>.
      </p>
    </header>
    <Recording />
    <Sites />
    <History />
    <Library />
    <Card name="summaries" title="Summaries">
      <Choice
        id="unit"
        name="unit"
        label="Pick"
        options={{
          sentence: "Sentences, lists, tables and code",
          paragraph: "Paragraphs",
          keyword: "Keywords",
        }}
      />
      <Choice
        id="summary-method"
        name="summaryMethod"
        label="Method"
        options={{ default: "Dwellmark's method", paper: "Xu, Jiang and Lau's, to compare" }}
      />
    </Card>
    <p class="muted small">
      To move to another computer, run <code>dwellmark export FILE</code> in a terminal here, and{" "}
      <code>dwellmark import FILE</code> there. The file holds your history and library, unencrypted, and
      forgetting does not reach it.
    </p>
    <Outcome />
  </>,
  byId("page"),
);
followProfile(reload);
