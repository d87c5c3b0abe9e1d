import type { ComponentChildren } from "preact";
import type { Memory } from "scrubjay";
import { commaList } from "../ui/forms";

export const FIELDS = ["fact", "tags", "key", "project", "expires_at"] as const;
export type Field = (typeof FIELDS)[number];
/** A memory as the form holds it. */
export type Typed = Record<Field, string>;

/** To the minute and in the reader's zone, as `datetime-local` wants it. */
function localTime(time: string) {
  const date = new Date(time);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

export const asTyped = ({ fact, tags, key, project, expires_at }: Memory): Typed => ({
  // A text area gives every line break as a newline.
  fact: fact.replace(/\r\n?/g, "\n"),
  tags: tags.join(", "),
  key: key ?? "",
  project: project ?? "",
  expires_at: expires_at ? localTime(expires_at) : "",
});

export const asSent = ({ fact, tags, key, project, expires_at }: Typed) => ({
  fact,
  tags: commaList(tags),
  key: key.trim() || null,
  project: project.trim() || null,
  expires_at: expires_at ? new Date(expires_at).toISOString() : null,
});

export function MemoryFields({ typed = {}, theirs = {} }: { typed?: Partial<Typed>; theirs?: Partial<Typed> }) {
  const input = (name: Field) => ({ name, defaultValue: typed[name] });
  return (
    <>
      <Labelled label="Fact" theirs={theirs.fact}>
        <textarea {...input("fact")} rows={3} dir="auto" placeholder="Is vegetarian" required autofocus />
      </Labelled>
      <Labelled label="Tags, with commas between" theirs={theirs.tags}>
        <input {...input("tags")} />
      </Labelled>
      <div class="pair">
        <Labelled label="Key" hint="A later fact under it replaces this one." theirs={theirs.key}>
          <input {...input("key")} maxLength={256} />
        </Labelled>
        <Labelled label="Project" hint="If it holds only there." theirs={theirs.project}>
          <input {...input("project")} maxLength={256} />
        </Labelled>
      </div>
      <Labelled label="Expires" hint="From then on it is archived." theirs={theirs.expires_at}>
        <input {...input("expires_at")} type="datetime-local" min="1901-01-01T00:00" max="8999-12-31T00:00" />
      </Labelled>
    </>
  );
}

function Labelled(props: { label: string; hint?: string; theirs?: string; children: ComponentChildren }) {
  return (
    <div>
      {/* biome-ignore lint/a11y/noLabelWithoutControl: the control is among the children. */}
      <label class="field">
        {props.label}
        {props.children}
      </label>
      {props.hint && <p class="meta">{props.hint}</p>}
      {props.theirs !== undefined && <p class="meta theirs">Theirs: {props.theirs || "none"}</p>}
    </div>
  );
}
