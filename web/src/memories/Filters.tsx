import { useEffect, useState } from "preact/hooks";
import type { Query } from "scrubjay";
import { useRead } from "../api/queries";
import { go, type Route, route } from "../shell/route";
import { useSession } from "../shell/session";
import { useStore } from "../store";
import { SearchBox, Select } from "../ui/controls";
import { useDebounced } from "../ui/useDebounced";

const MODES = {
  active: "Current",
  archived: "Archived",
  superseded: "Superseded",
  latest: "With archived",
  history: "Whole history",
};
const SORTS = {
  newest: "Newest first",
  oldest: "Oldest first",
  importance: "Most important",
  strength: "Strongest",
  updated: "Last changed",
};

const choice = <Name extends string>(options: Record<Name, string>, given = "") =>
  (Object.hasOwn(options, given) ? given : Object.keys(options)[0]) as Name;

export type Filters = Pick<Query<"GET /memories">, "mode" | "tag" | "project" | "key" | "as_of">;

/** The search, the filters and the order that the address holds. */
export function useFinding() {
  const { q = "", mode, tag, project, under, day = "", sort } = useStore(route);
  // While a year is being typed, it is 0002, then 0020.
  const as_of = day > "1901" ? new Date(`${day}T23:59:59`).toJSON() : undefined;
  const filters: Filters = { mode: choice(MODES, mode), tag, project, key: under, as_of };
  return { query: q, filters, sort: choice(SORTS, sort) };
}

const set = (field: keyof Route) => (value: string) => go({ [field]: value }, "replaceState");

export function Search() {
  const { query } = useFinding();
  const [typed, setTyped] = useState(query);
  const settled = useDebounced(typed.trim());
  useEffect(() => set("q")(settled), [settled]);
  // Back and Forward change the address under the box.
  useEffect(() => setTyped((before) => (query === settled ? before : query)), [query]);
  return <SearchBox label="Search memories and messages" value={typed} onChange={setTyped} />;
}

export function FilterBar() {
  const { query, filters, sort } = useFinding();
  const { day = "" } = useStore(route);
  const labels = useRead("GET /labels", { query: useSession().asker }).data;
  return (
    <div class="row filters">
      <Select label="Status" options={Object.entries(MODES)} value={filters.mode ?? ""} onChange={set("mode")} />
      <LabelFilter label="Tag" used={labels?.tags} value={filters.tag} onChange={set("tag")} />
      <LabelFilter label="Project" used={labels?.projects} value={filters.project} onChange={set("project")} />
      <LabelFilter label="Key" used={labels?.keys} value={filters.key} onChange={set("under")} />
      {!query && <Select label="Order" options={Object.entries(SORTS)} value={sort} onChange={set("sort")} />}
      <label class="row muted">
        True on
        <input
          type="date"
          min="1901-01-01"
          max="8999-12-31"
          value={day}
          onChange={({ currentTarget: input }) => set("day")(input.value)}
        />
      </label>
    </div>
  );
}

interface LabelProps {
  label: string;
  used?: Record<string, number>;
  value?: string | null;
  onChange: (value: string) => void;
}

/** Offers what this user's memories have. */
function LabelFilter({ label, used = {}, value, onChange }: LabelProps) {
  const names = [...new Set([...Object.keys(used), ...(value ? [value] : [])])].sort((a, b) => a.localeCompare(b));
  if (names.length === 0) return null;
  const options = names.map((name): [string, string] => [name, name]);
  return (
    <Select
      label={label}
      options={[["", `Any ${label.toLowerCase()}`], ...options]}
      value={value ?? ""}
      onChange={onChange}
    />
  );
}
