/** One of the lists of sites that the user edits. */
import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";

import { blockOf } from "../../sites/blocklist";
import { parseSites, readableSite } from "../../sites/site-names";
import { submitting } from "../../ui/page";
import { Sentence } from "../../ui/sentence";
import { changeSettings, settings } from "../../ui/state/settings";
import { say } from "../../ui/tasks";

/** A cap on each list, because every open page matches its address against all of them. */
const MAX_SITES = 2000;
const MOST_NAMED = 3;

type List = "chosenSites" | "blockedSites" | "allowedSites" | "fieldSites";

function named(entries: string[]): string {
  const shown = entries.slice(0, MOST_NAMED).map((entry) => `“${entry.slice(0, 60)}”`);
  return shown.join(", ") + (entries.length > MOST_NAMED ? ` and ${entries.length - MOST_NAMED} more` : "");
}

/** Adds the typed sites to the list, and resolves to any warning. Entries not added stay in the field. */
async function add(list: List, field: HTMLTextAreaElement): Promise<string> {
  const { sites, refused } = parseSites(field.value);
  const isAllowing = list === "allowedSites" || list === "fieldSites";
  const patterns = isAllowing ? sites.filter((site) => site.includes("*")) : [];
  const added = sites.filter((site) => !patterns.includes(site));
  const all = [...new Set([...settings.value[list], ...added])];
  if (all.length > MAX_SITES) return `A list holds ${MAX_SITES} sites at most.`;
  field.value = [...refused, ...patterns].join(" ");
  await changeSettings({ [list]: all });
  if (added.length) say(`Added ${named(added.map(readableSite))}.`, "good");
  const rules = { ...settings.value, chosenSitesOnly: false };
  const overruled = added.filter((site) => list !== "blockedSites" && blockOf(`http://${site}`, rules));
  const warnings = [
    refused.length && `Not a site: ${named(refused)}. Write one as \`example.org\` or \`*example*\`.`,
    patterns.length &&
      `A pattern cannot be allowed: ${named(patterns)}. Give the name as it is in the address bar.`,
    overruled.length && `Added, but still blocked by another list: ${named(overruled)}.`,
  ];
  return warnings.filter(Boolean).join(" ");
}

function submitOnEnter(event: KeyboardEvent & { currentTarget: HTMLTextAreaElement }): void {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  event.currentTarget.form?.requestSubmit();
}

interface Props {
  list: List;
  title: string;
  action: string;
  example?: string;
  /** The hint under the field. */
  children: ComponentChildren;
}

export function SiteList({ list, title, action, example = "example.org", children }: Props) {
  const [warning, setWarning] = useState("");
  const field = useRef<HTMLTextAreaElement>(null);
  const id = list.replace("Sites", "-entry");
  const remove = async (site: string) => {
    field.current?.focus();
    await changeSettings({ [list]: settings.value[list].filter((each) => each !== site) });
    say(`Removed ${named([readableSite(site)])}.`, "good");
  };
  return (
    <form
      id={list}
      class="sites stack"
      onSubmit={submitting(() => field.current && add(list, field.current).then(setWarning))}
    >
      <h3>
        <label for={id}>{title}</label>
      </h3>
      <p class="row">
        {/* A text area, so that a pasted column of sites keeps its lines. Spell checking may send them to a server. */}
        <textarea
          id={id}
          ref={field}
          rows={1}
          maxLength={200_000}
          spellcheck={false}
          placeholder={example}
          aria-describedby={`${id}-hint`}
          onKeyDown={submitOnEnter}
        />
        <button>{action}</button>
      </p>
      <p id={`${id}-hint`} class="muted small">
        {children}
      </p>
      <p class="notice warning" role="alert" hidden={!warning}>
        <Sentence text={warning} />
      </p>
      <ul hidden={!settings.value[list].length}>
        {settings.value[list].toSorted().map((site) => (
          <li key={site}>
            <bdi>{readableSite(site)}</bdi>
            <button
              type="button"
              class="quiet"
              aria-label={`Remove ${readableSite(site)}`}
              onClick={() => void remove(site)}
            >
              ×
            </button>
          </li>
        ))}
      </ul>
    </form>
  );
}
