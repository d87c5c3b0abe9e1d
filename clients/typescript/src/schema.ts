// Generated from the OpenAPI document by docs/reference/generate.py.

/** The paths that are not under `/api/v1`. */
export const ROOT_PATHS: string[] = [
  "/healthz",
  "/readyz",
  "/metrics"
];

/** The routes that take an `Idempotency-Key`. */
export const KEYED_ROUTES: string[] = [
  "POST /messages",
  "POST /memories"
];

/** The routes whose reply is not JSON. */
export const RAW_ROUTES: string[] = [
  "GET /export",
  "GET /backup",
  "GET /erasures",
  "GET /metrics"
];

export interface Routes {
  "POST /search": {
    body: Search;
    reply: Found;
  };
  "POST /context": {
    body: ContextRequest;
    reply: Context;
  };
  "GET /agents/{agent_id}/tune": {
    path: {
      agent_id: string;
    };
    reply: Tuning;
  };
  "PATCH /agents/{agent_id}/tune": {
    path: {
      agent_id: string;
    };
    body: Tuning;
    reply: Tuning;
  };
  "POST /messages": {
    body: NewMessages;
    reply: Accepted;
  };
  "GET /messages": {
    query?: {
      limit?: number;
      /** The `next_cursor` of the page before. */
      cursor?: string | null;
      /** Only this project's, and what belongs to none. By default, every project's. */
      project?: string | null;
      /** Also see what is private to this agent. */
      agent_id?: string | null;
      /** Also see what is private to this run. */
      run_id?: string | null;
      /** See every agent's and run's. Needs a key that is bound to no agent. */
      all_scopes?: boolean;
      /** With `status=failed` it may be left out, for every user that the key reaches. */
      user_id?: string | null;
      conversation_id?: string | null;
      /** Needs a `conversation_id`. */
      message_id?: string | null;
      status?: "pending" | "done" | "failed" | null;
      /** Say what became of each message. */
      results?: boolean;
    };
    reply: Page<Message>;
  };
  "DELETE /messages": {
    query: {
      user_id: string;
      /** The `name` of the messages, in any case. */
      speaker: string;
    };
    reply: Erased;
  };
  "POST /messages/retry": {
    body: Retry;
    reply: Retried;
  };
  "POST /messages/explain": {
    body: ExplainMessage;
    reply: Extracted;
  };
  "GET /messages/{message_id}": {
    path: {
      message_id: string;
    };
    query: {
      /** Also see what is private to this agent. */
      agent_id?: string | null;
      /** Also see what is private to this run. */
      run_id?: string | null;
      /** See every agent's and run's. Needs a key that is bound to no agent. */
      all_scopes?: boolean;
      user_id: string;
      conversation_id: string;
    };
    reply: Message;
  };
  "PUT /messages/{message_id}": {
    path: {
      message_id: string;
    };
    query: {
      /** Also see what is private to this agent. */
      agent_id?: string | null;
      /** Also see what is private to this run. */
      run_id?: string | null;
      /** See every agent's and run's. Needs a key that is bound to no agent. */
      all_scopes?: boolean;
      user_id: string;
      conversation_id: string;
    };
    body: MessageEdit;
    reply: Message;
  };
  "DELETE /messages/{message_id}": {
    path: {
      message_id: string;
    };
    query: {
      /** Also see what is private to this agent. */
      agent_id?: string | null;
      /** Also see what is private to this run. */
      run_id?: string | null;
      /** See every agent's and run's. Needs a key that is bound to no agent. */
      all_scopes?: boolean;
      user_id: string;
      conversation_id: string;
    };
    reply: undefined;
  };
  "GET /conversations": {
    query: {
      limit?: number;
      /** The `next_cursor` of the page before. */
      cursor?: string | null;
      /** Only this project's, and what belongs to none. By default, every project's. */
      project?: string | null;
      /** Also see what is private to this agent. */
      agent_id?: string | null;
      /** Also see what is private to this run. */
      run_id?: string | null;
      /** See every agent's and run's. Needs a key that is bound to no agent. */
      all_scopes?: boolean;
      user_id: string;
    };
    reply: Page<Conversation>;
  };
  "DELETE /conversations/{conversation_id}": {
    path: {
      conversation_id: string;
    };
    query: {
      /** Also see what is private to this agent. */
      agent_id?: string | null;
      /** Also see what is private to this run. */
      run_id?: string | null;
      /** See every agent's and run's. Needs a key that is bound to no agent. */
      all_scopes?: boolean;
      user_id: string;
    };
    reply: Erased;
  };
  "GET /memories": {
    query: {
      limit?: number;
      /** The `next_cursor` of the page before. */
      cursor?: string | null;
      /** Only this project's, and what belongs to none. By default, every project's. */
      project?: string | null;
      /** One status, or `latest` for all but the superseded, or `history` for all. */
      mode?: "active" | "archived" | "superseded" | "latest" | "history";
      /** What was true then, whatever its status now. */
      as_of?: string | Date | null;
      tag?: string | null;
      key?: string | null;
      source?: string | null;
      conversation_id?: string | null;
      /** Said at or after this time. */
      since?: string | Date | null;
      /** Said at or before this time. */
      until?: string | Date | null;
      metadata?: Record<string, unknown>;
      /** Also see what is private to this agent. */
      agent_id?: string | null;
      /** Also see what is private to this run. */
      run_id?: string | null;
      /** See every agent's and run's. Needs a key that is bound to no agent. */
      all_scopes?: boolean;
      user_id: string;
      standing?: "stated" | "confirmed" | "conflicted" | "unverified" | null;
      sort?: "newest" | "oldest" | "importance" | "strength" | "updated";
    };
    reply: Page<Memory>;
  };
  "POST /memories": {
    body: NewMemory;
    reply: Result | Accepted;
  };
  "DELETE /memories": {
    query: {
      /** Only this project's, and what belongs to none. By default, every project's. */
      project?: string | null;
      /** By default, memories of any status. */
      mode?: "active" | "archived" | "superseded" | "latest" | "history";
      /** What was true then, whatever its status now. */
      as_of?: string | Date | null;
      tag?: string | null;
      key?: string | null;
      source?: string | null;
      conversation_id?: string | null;
      /** Said at or after this time. */
      since?: string | Date | null;
      /** Said at or before this time. */
      until?: string | Date | null;
      metadata?: Record<string, unknown>;
      /** Also see what is private to this agent. */
      agent_id?: string | null;
      /** Also see what is private to this run. */
      run_id?: string | null;
      /** See every agent's and run's. Needs a key that is bound to no agent. */
      all_scopes?: boolean;
      user_id: string;
      standing?: "stated" | "confirmed" | "conflicted" | "unverified" | null;
      /** A built-in category, or one of the policy's own. The sentences of messages that touch it are erased too. */
      category?: string | null;
      /** Count, and erase nothing. */
      dry_run?: boolean;
    };
    reply: ErasedMemories;
  };
  "GET /memories/{memory_id}": {
    path: {
      memory_id: string;
    };
    query?: {
      /** Also see what is private to this agent. */
      agent_id?: string | null;
      /** Also see what is private to this run. */
      run_id?: string | null;
      /** See every agent's and run's. Needs a key that is bound to no agent. */
      all_scopes?: boolean;
    };
    reply: Memory;
  };
  "PUT /memories/{memory_id}": {
    path: {
      memory_id: string;
    };
    query?: {
      /** Also see what is private to this agent. */
      agent_id?: string | null;
      /** Also see what is private to this run. */
      run_id?: string | null;
      /** See every agent's and run's. Needs a key that is bound to no agent. */
      all_scopes?: boolean;
    };
    body: MemoryEdit;
    reply: Memory;
  };
  "DELETE /memories/{memory_id}": {
    path: {
      memory_id: string;
    };
    query?: {
      /** Also see what is private to this agent. */
      agent_id?: string | null;
      /** Also see what is private to this run. */
      run_id?: string | null;
      /** See every agent's and run's. Needs a key that is bound to no agent. */
      all_scopes?: boolean;
    };
    reply: undefined;
  };
  "POST /memories/{memory_id}/boost": {
    path: {
      memory_id: string;
    };
    query?: {
      /** Also see what is private to this agent. */
      agent_id?: string | null;
      /** Also see what is private to this run. */
      run_id?: string | null;
      /** See every agent's and run's. Needs a key that is bound to no agent. */
      all_scopes?: boolean;
    };
    reply: Memory;
  };
  "POST /memories/{memory_id}/settle": {
    path: {
      memory_id: string;
    };
    body: Settle;
    reply: Settled;
  };
  "GET /memories/{memory_id}/history": {
    path: {
      memory_id: string;
    };
    query?: {
      /** Also see what is private to this agent. */
      agent_id?: string | null;
      /** Also see what is private to this run. */
      run_id?: string | null;
      /** See every agent's and run's. Needs a key that is bound to no agent. */
      all_scopes?: boolean;
    };
    reply: History;
  };
  "GET /labels": {
    query: {
      /** Only this project's, and what belongs to none. By default, every project's. */
      project?: string | null;
      /** Also see what is private to this agent. */
      agent_id?: string | null;
      /** Also see what is private to this run. */
      run_id?: string | null;
      /** See every agent's and run's. Needs a key that is bound to no agent. */
      all_scopes?: boolean;
      user_id: string;
    };
    reply: Labels;
  };
  "GET /changes": {
    query: {
      limit?: number;
      /** The `next_cursor` of the page before. */
      cursor?: string | null;
      /** Only this project's, and what belongs to none. By default, every project's. */
      project?: string | null;
      /** Also see what is private to this agent. */
      agent_id?: string | null;
      /** Also see what is private to this run. */
      run_id?: string | null;
      /** See every agent's and run's. Needs a key that is bound to no agent. */
      all_scopes?: boolean;
      user_id: string;
    };
    reply: Page<Change>;
  };
  "POST /extract-memory": {
    body: ExtractRequest;
    reply: Extracted;
  };
  "GET /entities": {
    query: {
      limit?: number;
      /** The `next_cursor` of the page before. */
      cursor?: string | null;
      /** Only this project's, and what belongs to none. By default, every project's. */
      project?: string | null;
      /** Also see what is private to this agent. */
      agent_id?: string | null;
      /** Also see what is private to this run. */
      run_id?: string | null;
      /** See every agent's and run's. Needs a key that is bound to no agent. */
      all_scopes?: boolean;
      user_id: string;
      type?: "person" | "organization" | "place" | "technology" | "project" | "product" | "event" | "role" | "concept" | null;
      /** Part of a name or alias. */
      q?: string | null;
      /** `memories` puts the most mentioned first. */
      sort?: "name" | "memories";
    };
    reply: Page<Entity>;
  };
  "GET /entities/{entity_id}": {
    path: {
      entity_id: string;
    };
    query?: {
      /** Only this project's, and what belongs to none. By default, every project's. */
      project?: string | null;
      /** Also see what is private to this agent. */
      agent_id?: string | null;
      /** Also see what is private to this run. */
      run_id?: string | null;
      /** See every agent's and run's. Needs a key that is bound to no agent. */
      all_scopes?: boolean;
      limit?: number;
      /** Each page has the next `limit` relations and memories. */
      page?: number;
    };
    reply: EntityFile;
  };
  "POST /entities/{entity_id}/merge": {
    path: {
      entity_id: string;
    };
    body: Merge;
    reply: Entity;
  };
  "DELETE /entities/{entity_id}/merge": {
    path: {
      entity_id: string;
    };
    query?: {
      /** Also see what is private to this agent. */
      agent_id?: string | null;
      /** Also see what is private to this run. */
      run_id?: string | null;
      /** See every agent's and run's. Needs a key that is bound to no agent. */
      all_scopes?: boolean;
    };
    reply: undefined;
  };
  "GET /graph": {
    query: {
      /** Only this project's, and what belongs to none. By default, every project's. */
      project?: string | null;
      /** Also see what is private to this agent. */
      agent_id?: string | null;
      /** Also see what is private to this run. */
      run_id?: string | null;
      /** See every agent's and run's. Needs a key that is bound to no agent. */
      all_scopes?: boolean;
      user_id: string;
      /** How many memories, latest first. */
      limit?: number;
      /** A node's id or an entity's name: only its neighbourhood. */
      around?: string | null;
    };
    reply: Graph;
  };
  "POST /graph/query": {
    body: PathQuery;
    reply: Paths;
  };
  "POST /relations": {
    body: NewRelation;
    reply: NamedEdge;
  };
  "DELETE /relations/{edge_id}": {
    path: {
      edge_id: string;
    };
    query?: {
      /** Also see what is private to this agent. */
      agent_id?: string | null;
      /** Also see what is private to this run. */
      run_id?: string | null;
      /** See every agent's and run's. Needs a key that is bound to no agent. */
      all_scopes?: boolean;
    };
    reply: undefined;
  };
  "POST /links": {
    body: NewLink;
    reply: Edge;
  };
  "DELETE /links/{edge_id}": {
    path: {
      edge_id: string;
    };
    query?: {
      /** Also see what is private to this agent. */
      agent_id?: string | null;
      /** Also see what is private to this run. */
      run_id?: string | null;
      /** See every agent's and run's. Needs a key that is bound to no agent. */
      all_scopes?: boolean;
    };
    reply: undefined;
  };
  "POST /train": {
    body: Train;
    reply: Job;
  };
  "POST /maintenance/gc": {
    body: Maintenance;
    reply: Job;
  };
  "POST /maintenance/distill": {
    body: Distill;
    reply: Job;
  };
  "POST /maintenance/rebuild": {
    body: Maintenance;
    reply: Job;
  };
  "POST /maintenance/reread": {
    body: Maintenance;
    reply: Job;
  };
  "GET /jobs": {
    query?: {
      limit?: number;
      /** The `next_cursor` of the page before. */
      cursor?: string | null;
      /** Only the jobs that were started for this user. */
      user_id?: string | null;
      /** Only those that are under way. */
      running?: boolean;
    };
    reply: Page<Job>;
  };
  "GET /jobs/{job_id}": {
    path: {
      job_id: string;
    };
    reply: Job;
  };
  "GET /users": {
    query?: {
      limit?: number;
      /** The `next_cursor` of the page before. */
      cursor?: string | null;
    };
    reply: Page<User>;
  };
  "DELETE /users": {
    query: {
      user_id: string;
    };
    reply: Erased;
  };
  "DELETE /users/{user_id}": {
    path: {
      user_id: string;
    };
    reply: Erased;
  };
  "GET /stats": {
    query?: {
      /** Only this project's, and what belongs to none. By default, every project's. */
      project?: string | null;
      /** Also see what is private to this agent. */
      agent_id?: string | null;
      /** Also see what is private to this run. */
      run_id?: string | null;
      /** See every agent's and run's. Needs a key that is bound to no agent. */
      all_scopes?: boolean;
      /** By default, every user that the key reaches. */
      user_id?: string | null;
    };
    reply: Stats;
  };
  "GET /export": {
    query: {
      user_id: string;
    };
    reply: Response;
  };
  "POST /import": {
    query: {
      user_id: string;
    };
    file: Blob | ReadableStream<Uint8Array> | string;
    reply: Imported;
  };
  "GET /backup": {
    reply: Response;
  };
  "POST /restore": {
    file: Blob | ReadableStream<Uint8Array> | string;
    reply: Imported;
  };
  "GET /erasures": {
    reply: Response;
  };
  "POST /erasures": {
    file: Blob | ReadableStream<Uint8Array> | string;
    reply: Imported;
  };
  "GET /policy": {
    query?: {
      /** Without it, the tenant's policy. */
      user_id?: string | null;
    };
    reply: Policy;
  };
  "PUT /policy": {
    query?: {
      /** Without it, the tenant's policy. */
      user_id?: string | null;
    };
    body: PolicyEdit;
    reply: PolicySet;
  };
  "POST /keys": {
    body: NewKey;
    reply: IssuedKey;
  };
  "GET /keys": {
    query?: {
      limit?: number;
      /** The `next_cursor` of the page before. */
      cursor?: string | null;
    };
    reply: Page<Key>;
  };
  "GET /keys/self": {
    reply: Key;
  };
  "DELETE /keys/{key_id}": {
    path: {
      key_id: string;
    };
    reply: undefined;
  };
  "GET /healthz": {
    reply: Record<string, boolean>;
  };
  "GET /readyz": {
    query?: {
      pipeline?: boolean;
    };
    reply: Readiness;
  };
  "GET /metrics": {
    reply: Response;
  };
}

export interface Page<Item> {
  items: Item[];
  next_cursor: string | null;
  total: number;
}

export interface Accepted {
  conversation_id: string;
  /** One for each user or assistant turn with text, whether it is new or was sent before. */
  message_ids: string[];
  /** How many of them are new. */
  stored: number;
  /** How many items were not speech, by kind: `system`, `tool`, `reasoning` or `no_text`. */
  skipped: Record<string, number>;
  /** The first ten turns with a field that looks like a time and could not be used, and the first that is in a language which the server is not set to read. */
  warnings: string[];
  /** How many sentences of the new turns were not stored, by reason: a category's name, `off_the_record`, `forget_all`, `erased` or `paused`. */
  withheld: Record<string, number>;
  /** What the user asked for in the new turns. All are honoured, but erasing for good is left to the application. */
  requests: ("forget" | "forget_all" | "erase" | "off_the_record" | "never_store")[];
  /** With `wait`, what became of each candidate. */
  results: Result[] | null;
}

/** What was stored before, and falls under the `never_store` given. `DELETE /memories?category=` erases it. */
export interface AlreadyStored {
  messages: number;
  memories: number;
  categories: Record<string, Amount>;
  /** The first 100 who have any. */
  users: string[];
  /** `false` if there was too much to read at once, so that there may be more. */
  complete: boolean;
}

export interface Amount {
  messages: number;
  memories: number;
}

export interface Candidate {
  fact: string;
  importance_score: number;
  tags: string[];
  claim: Claim;
  position: Position;
  /** The clause that it came from, as offsets into the turn's text. */
  span: [number, number];
  /** What a posted fact replaces outside its own slot. An empty value ends whatever the slot holds. */
  ends?: Position[];
  hedged?: boolean;
  event_date?: string | null;
  lasts?: "lasting" | "passing" | "planned" | "past";
  /** The last day on which a passing state or a plan holds, if the speaker said. */
  until?: string | null;
  /** Words by which a question may ask for the predicate: "job" for `works_as`. */
  keywords?: string[];
  mentions?: Mention[];
  relations?: Relation[];
  /** Of a posted fact with several claims, each claim by itself. Together they say all that it says. */
  parts?: Candidate[];
  /** The screen lets it pass: it was posted or asked for, or is a detail such as an order number, or an action. */
  requested?: boolean;
  /** No rule shows it to be about the speaker, so the screen must be sure of it, and says if it is an instruction. */
  doubtful?: boolean;
}

/** One thing that happened to a memory, or that the user asked for in chat. */
export interface Change {
  at: string;
  kind: "memory" | "request";
  /** The memory's, or for a request the message's. */
  id: string;
  /** Of a request. */
  conversation_id: string | null;
  project: string | null;
  action: "created" | "updated" | "superseded" | "archived" | "restored" | "deleted" | "forget" | "forget_all" | "erase" | "off_the_record" | "never_store";
}

export interface Claim {
  subject: string;
  predicate: string;
  object: string;
  negated: boolean;
}

export interface Context {
  /** `stable`, then `dynamic`. */
  text: string;
  /** The profile and standing commands. It seldom changes, so prompt caches hit. */
  stable: string;
  /** Open to-dos, and what bears on the query. Without a query, the project's memories, or the latest. */
  dynamic: string;
  /** Of `text`, as o200k counts them. */
  tokens: number;
  memory_ids: string[];
  warnings: string[];
}

export interface ContextRequest {
  /** How many memories, and how many messages. 10 by default. */
  top_k?: number | null;
  min_score?: number | null;
  /** Also find memories that the graph joins to the best matches. */
  graph_expand?: boolean | null;
  graph_max_hops?: number | null;
  /** Only this project's, and what belongs to none. By default, every project's. */
  project?: string | null;
  /** One status, or `latest` for all but the superseded, or `history` for all. */
  mode?: "active" | "archived" | "superseded" | "latest" | "history";
  /** What was true then, whatever its status now. */
  as_of?: string | Date | null;
  tag?: string | null;
  key?: string | null;
  source?: string | null;
  conversation_id?: string | null;
  /** Said at or after this time. */
  since?: string | Date | null;
  /** Said at or before this time. */
  until?: string | Date | null;
  /** Only what has these keys with these values. */
  metadata?: Record<string, unknown> | null;
  /** Also see what is private to this agent. */
  agent_id?: string | null;
  /** Also see what is private to this run. */
  run_id?: string | null;
  /** See every agent's and run's. Needs a key that is bound to no agent. */
  all_scopes?: boolean;
  user_id: string;
  /** More `user_id`s to read, such as a team's. */
  also?: string[];
  /** Leave out the conversation that the prompt holds already. */
  exclude_conversation_id?: string | null;
  /** What "last week" counts from. */
  now?: string | Date | null;
  rerank?: boolean;
  /** Return each signal's share of the score. */
  explain?: boolean;
  query?: string | null;
  /** The block never has more, as OpenAI's o200k counts them. */
  max_tokens?: number;
  /** Show each memory's id beside it, or with `short` its last 12 characters. */
  ids?: boolean | "short";
  /** Which to include, or for each the share of `max_tokens` that it may take. All by default. */
  sections?: ("profile" | "instructions" | "todos" | "actions" | "memories" | "messages")[] | Partial<Record<"profile" | "instructions" | "todos" | "actions" | "memories" | "messages", number | null>> | null;
  /** The texts of messages that the prompt holds already. They leave their room in the block to others. */
  in_prompt?: string[];
}

export interface Conversation {
  id: string;
  source: string;
  /** That of its first message. */
  project: string | null;
  messages: number;
  first_at: string;
  last_at: string;
}

export interface Decision {
  text: string;
  span: [number, number];
  kept: boolean;
  reason: "worth_keeping" | "requested" | "task" | "chatter" | "elsewhere" | "other_language" | "no_statement";
  /** That it is worth keeping, if the screen was asked. */
  chance: number | null;
}

export interface Distill {
  /** By default, every user of the tenant. */
  user_id?: string | null;
  dry_run?: boolean;
  wait?: boolean;
  /** By default, every run. */
  run_id?: string | null;
}

export interface Edge {
  /** Of an edge that was added by hand. */
  id: string | null;
  source: string;
  target: string;
  type: string;
  strength: number;
  evidence_memory_id: string | null;
  /** Of an `involves` edge: `sender`, `recipient`, `participant`, `subject` or `mentioned`. */
  role: string | null;
}

export interface EditRecord {
  at: string;
  changes: Record<string, unknown>;
  previous_fact: string | null;
}

/** The words that ended a memory. There are none if a caller archived it, or if a restore lacks them. */
export interface EndedBy {
  conversation_id: string | null;
  message_id: string | null;
  span: [number, number] | null;
  by: "rule" | "judge" | "model" | "key" | "caller";
}

export interface Entity {
  id: string;
  name: string;
  type: "person" | "organization" | "place" | "technology" | "project" | "product" | "event" | "role" | "concept";
  aliases: string[];
  memory_count: number;
  strength: number;
}

export interface EntityFile {
  id: string;
  name: string;
  type: "person" | "organization" | "place" | "technology" | "project" | "product" | "event" | "role" | "concept";
  aliases: string[];
  memory_count: number;
  strength: number;
  /** A page of `relation_count`: latest first, and stated before inferred. */
  relations: NamedEdge[];
  relation_count: number;
  /** A page of `memory_count`, latest first. */
  memories: Memory[];
}

export interface EntityRef {
  id: string;
  name: string;
  role: string;
}

export interface Erased {
  messages: number;
  memories: number;
}

export interface ErasedMemories {
  memories: number;
  /** With `category`: how many messages have sentences that touch it. */
  messages: number;
  /** The first 1,000. */
  memory_ids: string[];
  dry_run: boolean;
}

export interface ExplainMessage {
  /** Also see what is private to this agent. */
  agent_id?: string | null;
  /** Also see what is private to this run. */
  run_id?: string | null;
  /** See every agent's and run's. Needs a key that is bound to no agent. */
  all_scopes?: boolean;
  user_id: string;
  conversation_id: string;
  message_id: string;
}

export interface ExtractRequest {
  text: string;
  /** The turn before. */
  previous?: string | null;
  intent?: string | null;
  timestamp?: string | Date | null;
  /** Say why each sentence was kept or dropped. */
  explain?: boolean;
}

export interface Extracted {
  candidates: Candidate[];
  retractions: Retraction[];
  /** With `explain`, one for each candidate, kept or not, and one for each sentence that gave none. */
  decisions: Decision[] | null;
}

export interface Found {
  memories: MemoryHit[];
  messages: MessageHit[];
  /** Says so when a model's endpoint was down and the search did without it. */
  warnings: string[];
}

export interface Graph {
  nodes: Node[];
  edges: Edge[];
}

export interface HTTPValidationError {
  detail?: ValidationError[];
}

export interface History {
  /** The memories that replaced one another, oldest first. */
  versions: Memory[];
  /** Callers' changes to this one. */
  edits: EditRecord[];
}

export interface Imported {
  counts: Record<string, number>;
}

export interface IssuedKey {
  id: string;
  tenant: string;
  user_id: string | null;
  also: string[];
  agent_id: string | null;
  read_only: boolean;
  expires_at: string | null;
  created_at: string | null;
  /** Shown this once. */
  key: string;
}

export interface Job {
  id: string;
  kind: "train" | "gc" | "distill" | "rebuild" | "reread";
  status: "running" | "done" | "failed";
  /** `null` if it is for every user. */
  user_id: string | null;
  conversations: number;
  messages: number;
  processed: number;
  outcomes: Record<string, number>;
  dry_run: boolean;
  /** What maintenance changed, or would: `{user_id, action, id}`, the first 10,000. `outcomes` counts them all. */
  changes: Record<string, unknown>[];
  error: string | null;
  created_at: string;
}

export interface Key {
  id: string;
  tenant: string;
  user_id: string | null;
  also: string[];
  agent_id: string | null;
  read_only: boolean;
  expires_at: string | null;
  created_at: string | null;
}

/** Each with the number of memories that have it, whatever their status. Of each kind, the 1,000 most used. */
export interface Labels {
  tags: Record<string, number>;
  projects: Record<string, number>;
  keys: Record<string, number>;
}

export interface Maintenance {
  /** By default, every user of the tenant. */
  user_id?: string | null;
  dry_run?: boolean;
  wait?: boolean;
}

export interface Memory {
  id: string;
  user_id: string;
  fact: string;
  tags: string[];
  importance_score: number;
  pinned: boolean;
  claim: Claim;
  status: "active" | "superseded" | "archived";
  standing: "stated" | "confirmed" | "conflicted" | "unverified";
  confidence: number;
  strength: number;
  /** Profile facts, standing commands and pinned memories don't. */
  fades: boolean;
  scope: "user" | "agent" | "run";
  agent_id: string | null;
  run_id: string | null;
  speaker: string | null;
  source: string;
  source_conversation_id: string;
  /** Oldest first. Of more than 100, the first and the latest 99. */
  sources: SourceRef[];
  source_count: number;
  valid_from: string;
  valid_to: string | null;
  superseded_by: string | null;
  ended_by: EndedBy | null;
  /** `passing` and `planned` memories expire. A `past` event is never superseded by another. */
  lasts: "lasting" | "passing" | "planned" | "past";
  key: string | null;
  project: string | null;
  event_date: string | null;
  expires_at: string | null;
  entities: EntityRef[];
  conflicts_with: string[];
  metadata: Record<string, unknown>;
  version: number;
  created_at: string;
  updated_at: string;
}

export interface MemoryCounts {
  active: number;
  superseded: number;
  archived: number;
}

export interface MemoryEdit {
  /** Pins the importance. */
  importance_score?: number | null;
  fact?: string | null;
  tags?: string[] | null;
  /** `active` also restores a superseded memory. What had ended it never ends it again. */
  status?: "active" | "archived" | null;
  metadata?: Record<string, unknown> | null;
  /** `null` removes the expiry. */
  expires_at?: string | Date | null;
  /** It replaces the fact that had this key. `null` removes the key. */
  key?: string | null;
  /** Moves the memory, though not its messages. `null` takes it out of its project. */
  project?: string | null;
  /** Refuse with 409 unless the memory is still at this version. */
  version?: number | null;
}

export interface MemoryHit {
  id: string;
  user_id: string;
  fact: string;
  tags: string[];
  importance_score: number;
  pinned: boolean;
  claim: Claim;
  status: "active" | "superseded" | "archived";
  standing: "stated" | "confirmed" | "conflicted" | "unverified";
  confidence: number;
  strength: number;
  /** Profile facts, standing commands and pinned memories don't. */
  fades: boolean;
  scope: "user" | "agent" | "run";
  agent_id: string | null;
  run_id: string | null;
  speaker: string | null;
  source: string;
  source_conversation_id: string;
  /** Oldest first. Of more than 100, the first and the latest 99. */
  sources: SourceRef[];
  source_count: number;
  valid_from: string;
  valid_to: string | null;
  superseded_by: string | null;
  ended_by: EndedBy | null;
  /** `passing` and `planned` memories expire. A `past` event is never superseded by another. */
  lasts: "lasting" | "passing" | "planned" | "past";
  key: string | null;
  project: string | null;
  event_date: string | null;
  expires_at: string | null;
  entities: EntityRef[];
  conflicts_with: string[];
  metadata: Record<string, unknown>;
  version: number;
  created_at: string;
  updated_at: string;
  score: number;
  explain: Record<string, number> | null;
}

export interface Mention {
  name: string;
  type: "person" | "organization" | "place" | "technology" | "project" | "product" | "event" | "role" | "concept";
  role?: "subject" | "mentioned";
  /** What a person is to the speaker, if the words say: "sister". It tells two people of one name apart. */
  known_as?: string;
}

export interface Merge {
  /** Also see what is private to this agent. */
  agent_id?: string | null;
  /** Also see what is private to this run. */
  run_id?: string | null;
  /** See every agent's and run's. Needs a key that is bound to no agent. */
  all_scopes?: boolean;
  /** The entity to join into this one. */
  entity_id: string;
}

export interface Message {
  id: string;
  user_id: string;
  conversation_id: string;
  role: "user" | "assistant";
  name: string | null;
  content: string;
  timestamp: string;
  project: string | null;
  source: string;
  scope: "user" | "agent" | "run";
  agent_id: string | null;
  run_id: string | null;
  metadata: Record<string, unknown>;
  /** It is a fact that was posted directly. */
  verbatim: boolean;
  /** How many of its sentences were replaced by `[withheld]`, by reason. */
  withheld: Record<string, number>;
  status: "pending" | "done" | "failed";
  error: string | null;
  /** If a list is asked for them: what its last reading did, with each memory as it is now. */
  results: Result[] | null;
}

export interface MessageCounts {
  pending: number;
  done: number;
  failed: number;
}

export interface MessageEdit {
  content: string | (string | Record<string, unknown>)[] | null;
}

export interface MessageHit {
  id: string;
  user_id: string;
  conversation_id: string;
  role: "user" | "assistant";
  name: string | null;
  content: string;
  timestamp: string;
  project: string | null;
  score: number;
  /** A fact in it was superseded, archived or edited, or it asks to forget. A lapsed mood or plan doesn't count. */
  outdated: boolean;
  explain: Record<string, number> | null;
}

export interface NamedEdge {
  /** Of an edge that was added by hand. */
  id: string | null;
  source: string;
  target: string;
  type: string;
  strength: number;
  evidence_memory_id: string | null;
  /** Of an `involves` edge: `sender`, `recipient`, `participant`, `subject` or `mentioned`. */
  role: string | null;
  source_name: string;
  target_name: string;
  /** The evidence memory's fact. */
  evidence: string | null;
  inferred: boolean;
  /** Of an inferred edge: the ids of all the memories that it follows from. */
  via: string[];
}

export interface NewKey {
  /** Only the operator's key names another tenant. */
  tenant?: string | null;
  /** Reach this user alone. */
  user_id?: string | null;
  /** Users that a key bound to a user may read too. */
  also?: string[];
  /** Act as this agent. */
  agent_id?: string | null;
  read_only?: boolean;
  expires_at?: string | Date | null;
}

export interface NewLink {
  /** Also see what is private to this agent. */
  agent_id?: string | null;
  /** Also see what is private to this run. */
  run_id?: string | null;
  /** See every agent's and run's. Needs a key that is bound to no agent. */
  all_scopes?: boolean;
  user_id?: string | null;
  /** A memory's id. */
  source: string;
  target: string;
  type?: "related" | "supports" | "contradicts" | "supersedes";
  strength?: number;
}

export interface NewMemory {
  user_id: string;
  /** By default, a new one after each idle half hour. */
  conversation_id?: string | null;
  source?: string;
  /** Facts of two projects never replace or repeat each other. */
  project?: string | null;
  agent_id?: string | null;
  run_id?: string | null;
  scope?: "user" | "agent" | "run";
  metadata?: Record<string, unknown> | null;
  fact: string;
  /** A later fact under the same key replaces this one, in any wording or language. */
  key?: string | null;
  importance_score?: number | null;
  confidence?: number | null;
  /** In place of the rules' tags, but for `profile`, `command` and `todo`. */
  tags?: string[] | null;
  timestamp?: string | Date | null;
  expires_at?: string | Date | null;
  /** From another system: it takes the bulk lane. */
  imported?: boolean;
  /** Return what would happen, and store nothing. */
  dry_run?: boolean;
}

/** A chat turn. The shapes of OpenAI, Anthropic, Gemini, LangChain and the Vercel AI SDK are read as well. */
export interface NewMessage {
  /** `user` or `assistant`. System, tool and reasoning items are skipped, and any other role is refused. */
  role: string;
  content?: string | (string | Record<string, unknown>)[] | null;
  id?: string | null;
  timestamp?: string | Date | null;
  /** The speaker, whom "I" means. */
  name?: string | null;
  recipients?: string[];
  participants?: string[];
  /** `command` makes it a command. */
  intent?: string | null;
  metadata?: Record<string, unknown> | null;
}

export interface NewMessages {
  user_id: string;
  /** By default, a new one after each idle half hour. */
  conversation_id?: string | null;
  source?: string;
  /** Facts of two projects never replace or repeat each other. */
  project?: string | null;
  agent_id?: string | null;
  run_id?: string | null;
  scope?: "user" | "agent" | "run";
  metadata?: Record<string, unknown> | null;
  messages: NewMessage[];
  /** `false` stores and indexes the messages, and leaves extraction to `/train`. */
  extract?: boolean;
  /** Old chats: they take the bulk lane, and their commands are unverified. */
  imported?: boolean;
  /** Answer once the messages are searchable, or with 202 after 30 s. */
  wait?: boolean;
}

export interface NewRelation {
  /** Also see what is private to this agent. */
  agent_id?: string | null;
  /** Also see what is private to this run. */
  run_id?: string | null;
  /** See every agent's and run's. Needs a key that is bound to no agent. */
  all_scopes?: boolean;
  user_id: string;
  /** An entity's id or name. */
  source: string;
  target: string;
  type: string;
  evidence_memory_id?: string | null;
}

export interface Node {
  id: string;
  kind: "memory" | "entity" | "contact";
  label: string;
  importance: number;
  source: string | null;
  cluster: string | null;
  type: "person" | "organization" | "place" | "technology" | "project" | "product" | "event" | "role" | "concept" | null;
  /** A memory's. An entity belongs to none. */
  project: string | null;
  /** A former memory, shown only as the end of a `supersedes` edge. */
  superseded: boolean;
}

export interface OwnCategory {
  name: string;
  /** Sentences that touch it. Those near them in meaning are withheld. */
  examples?: string[];
  /** A sentence with one of these words or phrases is withheld. */
  words?: string[];
}

export interface Path {
  /** Their names, from the start. */
  entities: string[];
  edges: NamedEdge[];
}

export interface PathQuery {
  /** Only this project's, and what belongs to none. By default, every project's. */
  project?: string | null;
  /** Also see what is private to this agent. */
  agent_id?: string | null;
  /** Also see what is private to this run. */
  run_id?: string | null;
  /** See every agent's and run's. Needs a key that is bound to no agent. */
  all_scopes?: boolean;
  user_id: string;
  /** An entity's id or name. */
  start: string;
  hops?: number;
  /** Follow only these predicates. */
  types?: string[] | null;
  limit?: number;
}

export interface Paths {
  /** The first `limit` of `total`, shortest first. */
  paths: Path[];
  total: number;
}

export interface Policy {
  never_store: ("health" | "sexuality" | "religion" | "politics" | "ethnicity" | "finance" | "criminal" | "contact" | "instructions" | OwnCategory)[];
  paused: boolean;
  user_id: string | null;
  /** For a user: the tenant's policy, which holds as well. */
  tenant: Rules | null;
}

export interface PolicyEdit {
  /** Without it, the tenant's policy. */
  user_id?: string | null;
  /** Replaces the list. A sentence that touches one of these is stored as `[withheld]`. */
  never_store?: ("health" | "sexuality" | "religion" | "politics" | "ethnicity" | "finance" | "criminal" | "contact" | "instructions" | OwnCategory)[] | null;
  /** Nothing new is stored. Recall goes on. */
  paused?: boolean | null;
}

export interface PolicySet {
  never_store: ("health" | "sexuality" | "religion" | "politics" | "ethnicity" | "finance" | "criminal" | "contact" | "instructions" | OwnCategory)[];
  paused: boolean;
  user_id: string | null;
  /** For a user: the tenant's policy, which holds as well. */
  tenant: Rules | null;
  already_stored: AlreadyStored;
}

/** A claim as consolidation compares it: two wordings of one claim have equal positions. Claims in one slot can replace each other. Where a predicate holds one value, the slot is subject and predicate ("user|lives_in") and the value is the object ("riga"). Where it holds many, the object is part of the slot ("user|has|kid"), and the value is empty or a detail that can change ("3"). */
export interface Position {
  slot: string;
  value?: string;
}

export interface ReaderProgress {
  /** Messages that the language model has yet to read. */
  waiting: number;
  calls_today: number;
  /** The limit. */
  daily_calls: number;
  /** Why its last call failed, or why its changes are ignored. */
  problem: string | null;
}

export interface Readiness {
  ready: boolean;
  /** `ok`, or what is wrong, for each part. */
  checks: Record<string, string>;
  /** With `pipeline`: how many messages are still to be read again after an upgrade. */
  rereading: number;
  /** With `pipeline`, if there is a language model. It has no bearing on `ready`. */
  reader: ReaderProgress | null;
}

/** Joins two of a candidate's mentions, by name. */
export interface Relation {
  source: string;
  predicate: string;
  target: string;
}

export interface Result {
  outcome: "new" | "duplicate" | "supersedes" | "historical" | "contradicts" | "related" | "retracted";
  memory: Memory;
}

/** Takes something back without stating anything new. */
export interface Retraction {
  span: [number, number];
  /** A request to forget archives; any other retraction supersedes. */
  forget: boolean;
  positions: Position[];
  /** Where no whole claim is named ("forget what I said about Leeds"), words that the memories must all contain. */
  about: string;
}

export interface Retried {
  retried: number;
}

export interface Retry {
  /** Also see what is private to this agent. */
  agent_id?: string | null;
  /** Also see what is private to this run. */
  run_id?: string | null;
  /** See every agent's and run's. Needs a key that is bound to no agent. */
  all_scopes?: boolean;
  /** By default, every user that the key may write to. */
  user_id?: string | null;
  conversation_id?: string | null;
}

export interface Rules {
  never_store: ("health" | "sexuality" | "religion" | "politics" | "ethnicity" | "finance" | "criminal" | "contact" | "instructions" | OwnCategory)[];
  paused: boolean;
}

export interface Search {
  /** How many memories, and how many messages. 10 by default. */
  top_k?: number | null;
  min_score?: number | null;
  /** Also find memories that the graph joins to the best matches. */
  graph_expand?: boolean | null;
  graph_max_hops?: number | null;
  /** Only this project's, and what belongs to none. By default, every project's. */
  project?: string | null;
  /** One status, or `latest` for all but the superseded, or `history` for all. */
  mode?: "active" | "archived" | "superseded" | "latest" | "history";
  /** What was true then, whatever its status now. */
  as_of?: string | Date | null;
  tag?: string | null;
  key?: string | null;
  source?: string | null;
  conversation_id?: string | null;
  /** Said at or after this time. */
  since?: string | Date | null;
  /** Said at or before this time. */
  until?: string | Date | null;
  /** Only what has these keys with these values. */
  metadata?: Record<string, unknown> | null;
  /** Also see what is private to this agent. */
  agent_id?: string | null;
  /** Also see what is private to this run. */
  run_id?: string | null;
  /** See every agent's and run's. Needs a key that is bound to no agent. */
  all_scopes?: boolean;
  user_id: string;
  /** More `user_id`s to read, such as a team's. */
  also?: string[];
  /** Leave out the conversation that the prompt holds already. */
  exclude_conversation_id?: string | null;
  /** What "last week" counts from. */
  now?: string | Date | null;
  rerank?: boolean;
  /** Return each signal's share of the score. */
  explain?: boolean;
  query: string;
  /** Each page has the next `top_k`, up to 1,000 in all. One with fewer is the last. Only the first is reranked. */
  page?: number;
}

export interface Settle {
  /** Also see what is private to this agent. */
  agent_id?: string | null;
  /** Also see what is private to this run. */
  run_id?: string | null;
  /** See every agent's and run's. Needs a key that is bound to no agent. */
  all_scopes?: boolean;
  /** Refuse with 409 unless the memory is still at this version. A new rival makes a new version. */
  version?: number | null;
}

export interface Settled {
  kept: Memory;
  archived: Memory[];
}

export interface SourceRef {
  conversation_id: string;
  message_id: string;
  /** Where in the message it was said, in Unicode code points. */
  span: [number, number];
}

export interface Stats {
  messages: MessageCounts;
  memories: MemoryCounts;
}

export interface Train {
  /** Also see what is private to this agent. */
  agent_id?: string | null;
  /** Also see what is private to this run. */
  run_id?: string | null;
  /** See every agent's and run's. Needs a key that is bound to no agent. */
  all_scopes?: boolean;
  user_id: string;
  conversations?: number | "all";
  wait?: boolean;
}

/** Search options that an agent may set once. `null` is the default. */
export interface Tuning {
  /** How many memories, and how many messages. 10 by default. */
  top_k?: number | null;
  min_score?: number | null;
  /** Also find memories that the graph joins to the best matches. */
  graph_expand?: boolean | null;
  graph_max_hops?: number | null;
}

export interface User {
  user_id: string;
  created_at: string;
}

export interface ValidationError {
  loc: (string | number)[];
  msg: string;
  type: string;
  input?: unknown;
  ctx?: Record<string, unknown>;
}
