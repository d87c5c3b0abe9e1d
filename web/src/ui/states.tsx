import type { UseInfiniteQueryResult } from "@tanstack/preact-query";
import { CloudOff, type LucideIcon, SearchX } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { NotFound } from "scrubjay";

export function Empty({ Icon, title, children }: { Icon: LucideIcon; title: string; children?: ComponentChildren }) {
  return (
    <div class="empty">
      <span class="emblem">
        <Icon />
      </span>
      <h3>{title}</h3>
      {children}
    </div>
  );
}

interface LoadedProps<Data> {
  query: { data: Data | undefined; error: Error | null; refetch: () => unknown };
  children: (data: Data) => ComponentChildren;
}

/** Shows a query's data, or else that it is loading, or why it failed. */
export function Loaded<Data>({ query, children }: LoadedProps<Data>) {
  if (query.error instanceof NotFound) return <Empty Icon={SearchX} title="This is not stored, or no longer" />;
  if (query.error && query.data === undefined) {
    return (
      <Empty Icon={CloudOff} title="This could not be loaded">
        <p role="alert">{query.error.message}</p>
        <button type="button" onClick={() => query.refetch()}>
          Try again
        </button>
      </Empty>
    );
  }
  if (query.data === undefined) return <div class="loading" role="status" aria-label="Loading" />;
  // A failed refresh leaves the data in place, and with it whatever is being typed.
  return (
    <>
      {query.error && (
        <p class="notice red" role="alert">
          This may be out of date. {query.error.message}
        </p>
      )}
      {children(query.data)}
    </>
  );
}

export function ShowMore({ list, shown, total }: { list: UseInfiniteQueryResult; shown?: number; total?: number }) {
  if (!list.hasNextPage) return null;
  return (
    <footer class="row show-more">
      <span class="muted small grow">{total && `${shown?.toLocaleString()} of ${total.toLocaleString()}`}</span>
      <button type="button" disabled={list.isFetchingNextPage} onClick={() => list.fetchNextPage()}>
        Show more
      </button>
    </footer>
  );
}
