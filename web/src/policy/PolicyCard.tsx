import { useMutation } from "@tanstack/preact-query";
import { Pencil, Plus, X } from "lucide-preact";
import { useState } from "preact/hooks";
import type { OwnCategory, Policy, Rules } from "scrubjay";
import { useRead } from "../api/queries";
import { request } from "../api/request";
import { count } from "../format";
import { IconButton } from "../ui/controls";
import { Loaded } from "../ui/states";
import { notify } from "../ui/Toast";
import { CategoryDialog } from "./CategoryDialog";
import { EraseCategory, StoredBefore } from "./StoredBefore";

type Category = Rules["never_store"][number];

const BUILT_IN: Record<Exclude<Category, OwnCategory>, string> = {
  health: "Health",
  sexuality: "Sexuality",
  religion: "Religion",
  politics: "Politics",
  ethnicity: "Ethnicity",
  finance: "Finances",
  criminal: "Criminal record",
  contact: "Contact details",
  instructions: "Instructions",
};

const nameOf = (category: Category) => (typeof category === "string" ? category : category.name);

interface Props {
  title: string;
  about: string;
  /** Without one, it is the tenant's policy. */
  user?: string;
  editable: boolean;
}

export function PolicyCard(props: Props) {
  const policy = useRead("GET /policy", { query: { user_id: props.user } });
  return (
    <section class="card" aria-label={props.user ? "This user" : props.title}>
      <header>
        <h2>{props.title}</h2>
        <p class="muted small">{props.about}</p>
      </header>
      <Loaded query={policy}>{(loaded) => <PolicyForm {...props} policy={loaded} />}</Loaded>
    </section>
  );
}

function PolicyForm({ user, editable, policy }: Props & { policy: Policy }) {
  /** Only the fields that were touched are sent, so that someone else's change to the other one stands. */
  const [changes, setChanges] = useState<Partial<Rules>>({});
  const [editing, setEditing] = useState<OwnCategory>();
  const { never_store, paused } = { ...policy, ...changes };
  const put = (rules: Partial<Rules>) => request("PUT /policy", { body: { ...rules, user_id: user } });
  const save = useMutation({
    mutationFn: (_before: Policy) => put(changes),
    onSuccess(_, { never_store, paused }) {
      notify("Saved the policy", { undo: () => put({ never_store, paused }).then(save.reset) });
    },
  });

  function replace(old?: Category, by?: Category) {
    setChanges({ ...changes, never_store: [...never_store.filter((each) => each !== old), ...(by ? [by] : [])] });
  }

  const inherited = policy.tenant?.never_store.map(nameOf) ?? [];
  const isChanged = Object.keys(changes).length > 0;
  return (
    <div class="padded stack">
      <fieldset class="stack tight" disabled={!editable}>
        <h3>Never store a sentence that touches</h3>
        <div class="choices">
          {(Object.keys(BUILT_IN) as (keyof typeof BUILT_IN)[]).map((name) => (
            <Choice
              key={name}
              label={BUILT_IN[name]}
              checked={never_store.includes(name)}
              inherited={inherited.includes(name)}
              onChange={(on) => replace(name, on ? name : undefined)}
            />
          ))}
        </div>
        {never_store.map(
          (own) =>
            typeof own !== "string" && (
              <div key={own.name} class="row own-category">
                <div class="grow">
                  <strong>{own.name}</strong>
                  <p class="muted small">
                    {[
                      ...(own.words ?? []),
                      ...(own.examples?.length ? [count(own.examples.length, "example")] : []),
                    ].join(", ")}
                  </p>
                </div>
                <IconButton Icon={Pencil} label={`Edit ${own.name}`} onClick={() => setEditing(own)} />
                <IconButton Icon={X} label={`Remove ${own.name}`} onClick={() => replace(own)} />
              </div>
            ),
        )}
        <Choice
          label="Pause: store nothing new. Recall goes on."
          checked={paused}
          inherited={Boolean(policy.tenant?.paused)}
          onChange={(on) => setChanges({ ...changes, paused: on })}
        />
      </fieldset>
      {save.data && <StoredBefore {...save.data.already_stored} isOneUser={Boolean(user)} />}
      {editable && (
        <footer class="row wrap">
          <button type="button" onClick={() => setEditing({ name: "" })}>
            <Plus /> Your own category
          </button>
          {user && (
            <EraseCategory
              names={[...new Set([...inherited, ...policy.never_store.map(nameOf)])]}
              onErased={save.reset}
            />
          )}
          <div class="row end saving">
            {isChanged && (
              <button type="button" onClick={() => setChanges({})}>
                Discard
              </button>
            )}
            <button
              type="button"
              class="primary"
              disabled={!isChanged || save.isPending}
              onClick={() => save.mutate(policy, { onSuccess: () => setChanges({}) })}
            >
              Save
            </button>
          </div>
        </footer>
      )}
      {editing && (
        <CategoryDialog
          category={editing}
          onDone={(own) => replace(editing, own)}
          onClose={() => setEditing(undefined)}
        />
      )}
    </div>
  );
}

function Choice(props: { label: string; checked: boolean; inherited: boolean; onChange: (on: boolean) => void }) {
  return (
    <label class="choice" title={props.inherited ? "This is set for all users" : undefined}>
      <input
        type="checkbox"
        checked={props.checked || props.inherited}
        disabled={props.inherited}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      {props.label}
    </label>
  );
}
