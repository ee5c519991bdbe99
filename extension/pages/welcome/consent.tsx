/** What is recorded, the choice to remember key points, and turning on and off. */
import { effect, signal } from "@preact/signals";

import { askHost } from "../../messages/host-client";
import { byId } from "../../ui/dom";
import { host, onReturn } from "../../ui/state/host";
import { changeSettings, settings } from "../../ui/state/settings";
import type { Settings } from "../../settings/settings";
import type { LibraryState } from "../../wire/library";

/** Whether the host stores key points, or will once the pending choice reaches it. */
const remembers = signal(false);

async function showRemembering(): Promise<void> {
  const [{ pendingKeyPoints }, { ready }] = [settings.value, host.value];
  if (pendingKeyPoints !== null) remembers.value = pendingKeyPoints;
  if (pendingKeyPoints !== null || !ready) return;
  // A failure is ignored here, since the host's status lower on the page reports it.
  const state = await askHost<LibraryState>({ type: "get_library_state" }).catch(() => undefined);
  if (state && settings.value.pendingKeyPoints === null) remembers.value = state.stores_key_points;
}
effect(() => void showRemembering());
onReturn(() => void showRemembering());

/** Saves the change, and moves the focus from the button, which disappears, to what replaces it. */
async function change(changes: Partial<Settings>): Promise<void> {
  await changeSettings(changes);
  byId(settings.value.enabled ? "while-on" : "turn-on").focus();
}

export function Consent() {
  const { enabled, paused } = settings.value;
  return (
    <>
      <ul id="recorded" aria-label="What is recorded">
        <li>
          <strong>It records</strong> each article's address and words, and which parts you read or select.
        </li>
        <li>
          <strong>It stays on this computer.</strong> There is no account, and you can have any of it
          forgotten.
        </li>
        <li>
          <strong>It leaves out</strong> private windows, what you type, and pages that look like mail or
          banking.
        </li>
      </ul>
      <Particulars />
      <label id="remember">
        <input
          id="store-key-points"
          type="checkbox"
          checked={remembers.value}
          onChange={(event) => void changeSettings({ pendingKeyPoints: event.currentTarget.checked })}
        />
        <span>
          Remember titles and key points
          <span class="muted small">
            Stores a few sentences of each article, so that you can find it again. Without this, your history
            is bare addresses.
          </span>
        </span>
      </label>
      {enabled ? (
        <div class="row" key="on">
          <p id="while-on" tabIndex={-1}>
            <strong>{paused ? "Dwellmark is paused." : "Dwellmark is on."}</strong>
          </p>
          {paused && (
            <button id="resume" class="primary" onClick={() => void change({ paused: false })}>
              Resume
            </button>
          )}
          <button id="turn-off" class="quiet" onClick={() => void change({ enabled: false })}>
            Turn off
          </button>
        </div>
      ) : (
        <div class="row" key="off">
          {/* Also ends any pause left from before Dwellmark was turned off. */}
          <button id="turn-on" class="primary" onClick={() => void change({ enabled: true, paused: false })}>
            Turn on
          </button>
          <p class="muted small">Until then, nothing is recorded.</p>
        </div>
      )}
    </>
  );
}

function Particulars() {
  return (
    <details id="particulars" class="small">
      <summary>Exactly what is stored</summary>
      <h2>For each article</h2>
      <ul>
        <li>Its single words, how long you spent on each, and which you selected or copied</li>
        <li>Its address, when you read it, which parts, and where you stopped</li>
        <li>Short fingerprints of its sentences, to tell later which are new. They hold no text</li>
        <li>
          One sum of numbers that describes the sentences you favoured. If that was a single sentence, the sum
          hints at it
        </li>
      </ul>
      <h2>Only if you ask</h2>
      <ul>
        <li>
          A passage that you keep, with a few words on each side, your note, and the page's title and full
          address. This works on pages that are not recorded too
        </li>
        <li>The title, full address and key points of each article, if you tick the box below</li>
        <li>A search index of these, with numbers that describe their meaning</li>
      </ul>
      <h2>Not recorded</h2>
      <ul>
        <li>Private windows, what you type on a page, and camera pictures</li>
        <li>
          Pages that show a password or payment field, look like the inside of an account, or are kept from
          search engines
        </li>
        <li>Files on this computer, localhost, and PDFs that are locked or sent as private</li>
        <li>Mail, chat, banks, health sites and intranets, as far as it can tell</li>
      </ul>
      <p>
        What is stored is not encrypted. In <a href="settings.html">the settings</a> you can block sites,
        limit history, and forget a page, a site or everything.
      </p>
    </details>
  );
}
