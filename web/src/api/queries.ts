import {
  keepPreviousData,
  MutationCache,
  QueryClient,
  type UseQueryOptions,
  useInfiniteQuery,
  useQuery,
} from "@tanstack/preact-query";
import {
  type Input,
  type Item,
  type ListRoute,
  NotFound,
  type Page,
  type Query,
  type Reply,
  type Route,
} from "scrubjay";
import { holdPointer } from "../ui/pointer";
import { notify } from "../ui/Toast";
import { request, wasAbandoned } from "./request";

const READ_TIMEOUT_MS = 15_000;
// The gateway is often on this machine, so it may be reachable while the browser is offline.
const networkMode = "always";

export const queryClient: QueryClient = new QueryClient({
  // Only what is on show is kept, so erased words cannot come back from the cache.
  defaultOptions: { queries: { retry: false, gcTime: 0, networkMode }, mutations: { networkMode } },
  mutationCache: new MutationCache({
    onMutate: (_, { meta }) => meta?.movesNothing || holdPointer(),
    onError: (error) => wasAbandoned(error) || notify(error.message, { kind: "error" }),
    async onSettled(_data, error, _variables, _result, { meta }) {
      // One change can alter any list, count or edge, so everything on show is read again.
      const refreshed = queryClient.invalidateQueries();
      // After an error the gateway may be frozen, and the form must be usable at once.
      if (!error) await refreshed;
      if (!meta?.movesNothing) holdPointer();
    },
  }),
});

export const read = <R extends Route>(route: R, input: Input<R>, signal?: AbortSignal) =>
  request(route, input, { signal, timeoutMs: READ_TIMEOUT_MS });

/** A failed refresh keeps the last reply, which must not stay on show if it has been erased. */
const unlessGone = <Result extends { data: unknown; error: unknown }>(result: Result): Result =>
  result.error instanceof NotFound ? { ...result, data: undefined } : result;

export function useRead<R extends Route>(route: R, input: Input<R>, options?: Partial<UseQueryOptions<Reply<R>>>) {
  return unlessGone(
    useQuery<Reply<R>>({ queryKey: [route, input], queryFn: ({ signal }) => read(route, input, signal), ...options }),
  );
}

interface Polled<Each> {
  /** The milliseconds until it is read again. */
  every?: (items: Each[]) => number;
}

/** A list that grows by a page at a time. The last one stays on show while the query changes. */
export function useList<R extends ListRoute>(route: R, query: Query<R>, { every }: Polled<Item<R>> = {}) {
  const itemsOf = (pages: Page<Item<R>>[] = []) => pages.flatMap((page) => page.items);
  return useInfiniteQuery({
    queryKey: [route, query, "pages"],
    queryFn: ({ pageParam: cursor, signal }) =>
      read(route, { query: { ...query, cursor } } as unknown as Input<R>, signal) as Promise<Page<Item<R>>>,
    initialPageParam: null as string | null,
    getNextPageParam: (page) => page.next_cursor,
    select: ({ pages }) => ({ items: itemsOf(pages), total: pages[0]?.total ?? 0 }),
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => every?.(itemsOf(state.data?.pages)),
  });
}

/** The replies so far of a route that takes a page's number. */
export function usePages<R extends Route>(
  route: R,
  inputOf: (page: number) => Input<R>,
  hasMore: (reply: Reply<R>, page: number) => boolean,
) {
  return unlessGone(
    useInfiniteQuery({
      queryKey: [route, inputOf(1), "pages"],
      queryFn: ({ pageParam, signal }) => read(route, inputOf(pageParam), signal),
      initialPageParam: 1,
      getNextPageParam: (reply, _, page) => (hasMore(reply, page) ? page + 1 : null),
      select: ({ pages }) => pages as [Reply<R>, ...Reply<R>[]],
      placeholderData: keepPreviousData,
    }),
  );
}
