import { Layers } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Query } from "../api/http";
import { useList } from "../api/queries";
import type { Memory } from "../api/types";
import { count } from "../format";
import { href, toView } from "../shell/route";
import { useSession } from "../shell/session";
import { SearchBox, Select } from "../ui/controls";
import { Empty, Loaded, ShowMore } from "../ui/states";
import { useDebounced } from "../ui/useDebounced";
import { AddMemory } from "./AddMemory";
import { Conflicts } from "./Conflicts";
import { MemoriesHeader, MemoryRow } from "./MemoryRow";
import { SearchResults } from "./SearchResults";

const MODES = { active: "Current", latest: "With archived", history: "Whole history" };
const TAGS = {
  "": "Any tag",
  profile: "Profile",
  preference: "Preference",
  command: "Command",
  todo: "To do",
  fact: "Fact",
  sentiment: "Sentiment",
  skill: "Skill",
};
const SORTS = {
  newest: "Newest first",
  oldest: "Oldest first",
  importance: "Most important",
  strength: "Strongest",
  updated: "Last changed",
};

export function MemoriesView() {
  const { canWrite } = useSession();
  const [typed, setTyped] = useState("");
  const [mode, setMode] = useState("active");
  const [tag, setTag] = useState("");
  const [date, setDate] = useState("");
  const [sort, setSort] = useState("newest");
  const [typedProject, setTypedProject] = useState("");
  const query = useDebounced(typed.trim());
  const project = useDebounced(typedProject.trim()) || undefined;
  const filters = {
    mode,
    project,
    tag: tag || undefined,
    as_of: date ? new Date(`${date}T23:59:59`).toISOString() : undefined,
  };

  return (
    <>
      <div class="row">
        <SearchBox label="Search memories and messages" value={typed} onChange={setTyped} />
        {canWrite && <AddMemory />}
      </div>
      <div class="row filters">
        <Select label="Status" options={MODES} value={mode} onChange={setMode} />
        <Select label="Tag" options={TAGS} value={tag} onChange={setTag} />
        {!query && <Select label="Order" options={SORTS} value={sort} onChange={setSort} />}
        <label class="row muted">
          Project
          <input
            size={10}
            maxLength={256}
            placeholder="Any"
            onInput={(event) => setTypedProject(event.currentTarget.value)}
          />
        </label>
        <label class="row muted">
          True on
          <input
            type="date"
            min="1901-01-01"
            max="8999-12-31"
            onChange={({ currentTarget: input }) => setDate(input.validity.valid ? input.value : "")}
          />
        </label>
      </div>
      {query ? (
        <SearchResults query={query} filters={filters} />
      ) : (
        <>
          <Conflicts />
          <MemoryList filters={{ ...filters, sort }} />
        </>
      )}
    </>
  );
}

function MemoryList({ filters }: { filters: Query }) {
  const list = useList<Memory>("/memories", { ...useSession().asker, ...filters, limit: 50 });
  const filtered = filters.tag || filters.project || filters.as_of;
  return (
    <section class="card" aria-label="Memories">
      <Loaded query={list}>
        {({ items, total }) =>
          total === 0 ? (
            <Empty Icon={Layers} title={filtered ? "No memory passes these filters" : "No memories yet"}>
              {!filtered && (
                <p>
                  They come from this user's messages.{" "}
                  <a href={href(toView("try"))}>Send one, or play the demo chat.</a>
                </p>
              )}
            </Empty>
          ) : (
            <>
              <MemoriesHeader title={count(total, "memory")} />
              <ul class="rows">
                {items.map((memory) => (
                  <MemoryRow key={memory.id} memory={memory} />
                ))}
              </ul>
              <ShowMore list={list} />
            </>
          )
        }
      </Loaded>
    </section>
  );
}
