// The fields of scrubjay/schemas that the page reads.

export interface Page<Item> {
  items: Item[];
  next_cursor: string | null;
  total: number;
}

export interface Key {
  tenant: string;
  user_id: string | null;
  also: string[];
  agent_id: string | null;
  read_only: boolean;
}

export interface SourceRef {
  conversation_id: string;
  message_id: string;
  span: [number, number];
}

export type EndedBy = { by: "rule" | "judge" | "model" | "key" | "caller" } & (SourceRef | { message_id: null });

export interface Memory {
  id: string;
  user_id: string;
  fact: string;
  tags: string[];
  importance_score: number;
  pinned: boolean;
  claim: { subject: string; predicate: string; object: string; negated: boolean };
  status: "active" | "superseded" | "archived";
  standing: "stated" | "confirmed" | "conflicted" | "unverified";
  confidence: number;
  strength: number;
  scope: "user" | "agent" | "run";
  agent_id: string | null;
  run_id: string | null;
  speaker: string | null;
  source: string;
  sources: SourceRef[];
  valid_from: string;
  valid_to: string | null;
  superseded_by: string | null;
  ended_by: EndedBy | null;
  lasts: "lasting" | "passing" | "planned" | "past";
  key: string | null;
  project: string | null;
  expires_at: string | null;
  entities: { id: string; name: string; role: string }[];
  conflicts_with: string[];
  version: number;
}

export interface MemoryEdit extends Partial<Pick<Memory, "fact" | "tags" | "importance_score" | "version">> {
  status?: "active" | "archived";
}

export interface History {
  versions: Memory[];
  edits: { at: string; changes: MemoryEdit; previous_fact: string | null }[];
}

export interface Result {
  outcome: "new" | "duplicate" | "supersedes" | "historical" | "contradicts" | "related" | "retracted";
  memory: Memory;
}

export interface Accepted {
  conversation_id: string;
  message_ids: string[];
  stored: number;
  results?: Result[] | null;
}

export interface Message {
  id: string;
  conversation_id: string;
  role: string;
  name: string | null;
  content: string;
  timestamp: string;
  project: string | null;
  error?: string | null;
}

export interface Scored {
  score: number;
  explain: Record<string, number> | null;
}

export interface Found {
  memories: (Memory & Scored)[];
  messages: (Message & Scored & { outdated: boolean })[];
  warnings: string[];
}

export interface Context {
  text: string;
  memory_ids: string[];
}

export interface Stats {
  messages: Record<"pending" | "done" | "failed", number>;
  memories: Record<Memory["status"], number>;
}

export interface Job {
  id: string;
  status: "running" | "done" | "failed";
  conversations: number;
  messages: number;
  processed: number;
  outcomes: Record<string, number>;
  error: string | null;
}

export interface Readiness {
  ready: boolean;
  checks: Record<string, string>;
}

export interface GraphNode {
  id: string;
  kind: "memory" | "entity" | "contact";
  label: string;
  importance: number;
  source: string | null;
  cluster: string | null;
  type: string | null;
  superseded: boolean;
}

export interface Edge {
  source: string;
  target: string;
  type: string;
  strength: number;
  evidence_memory_id: string | null;
  role: string | null;
}

export interface Graph {
  nodes: GraphNode[];
  edges: Edge[];
}

export interface Entity {
  id: string;
  name: string;
  type: string;
  aliases: string[];
  memory_count: number;
}

export interface EntityFile extends Entity {
  relations: (Edge & { source_name: string; target_name: string; evidence: string | null; inferred: boolean })[];
  memories: Memory[];
}
