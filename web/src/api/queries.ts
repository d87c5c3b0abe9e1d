import {
  keepPreviousData,
  MutationCache,
  QueryClient,
  type UseQueryOptions,
  useInfiniteQuery,
  useQuery,
} from "@tanstack/preact-query";
import { notify } from "../ui/Toast";
import { get, post, type Query } from "./http";
import type { Page } from "./types";

// The gateway is often on this machine, so it may be reachable while the browser is offline.
const networkMode = "always";

export const queryClient: QueryClient = new QueryClient({
  // Only what is on show is kept, so erased words cannot come back from the cache.
  defaultOptions: { queries: { retry: false, gcTime: 0, networkMode }, mutations: { networkMode } },
  mutationCache: new MutationCache({
    onError: (error) => notify(error.message, "error"),
    // One change can alter any list, count or edge, so everything on show is read again.
    onSettled: () => queryClient.invalidateQueries(),
  }),
});

export function useGet<Reply>(route: string, query: Query, options?: Partial<UseQueryOptions<Reply>>) {
  return useQuery<Reply>({ queryKey: [route, query], queryFn: () => get(route, query), ...options });
}

/** A read that is sent as a POST. The last reply stays on show while the body changes. */
export function useRecall<Reply>(route: string, body: object) {
  return useQuery({
    queryKey: [route, body],
    queryFn: () => post<Reply>(route, body),
    placeholderData: keepPreviousData,
  });
}

/** A list that grows by a page at a time. */
export function useList<Item>(route: string, query: Query) {
  return useInfiniteQuery({
    queryKey: [route, query, "pages"],
    queryFn: ({ pageParam }) => get<Page<Item>>(route, { ...query, cursor: pageParam }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.next_cursor,
    select: ({ pages }) => ({ items: pages.flatMap((page) => page.items), total: pages[0]?.total ?? 0 }),
    placeholderData: keepPreviousData,
  });
}
