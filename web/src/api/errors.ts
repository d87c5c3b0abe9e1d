import { Conflict, InvalidRequest, type ScrubjayError, Unavailable } from "scrubjay";
import { words } from "../format";

/** The API's fields, as the page's forms call them. */
const FIELDS: Record<string, string> = {
  content: "The message",
  query: "The search",
  q: "The search",
  user_id: "The user's id",
  tags: "The list of tags",
  "tags.": "A tag",
  expires_at: "The expiry",
  as_of: "The day",
  never_store: "The policy",
  own: "A category",
  words: "The list of words",
  "words.": "A word",
  examples: "The list of examples",
  "examples.": "An example",
};

/** The validator's wordings. */
const REASONS: [RegExp, (limit: string) => string][] = [
  [/at least 1 (?:character|item)/, () => "can't be empty"],
  [/at most (\d+) characters/, (limit) => `can have at most ${Number(limit).toLocaleString()} characters`],
  [/at most (\d+) items/, (limit) => `can have at most ${limit} entries`],
  [/^Input should/, () => "is not valid"],
];

/** Rewords `messages.0.content: String should have at most 100000 characters` as a sentence. */
function sentence(cause: string) {
  const [, path, reason = cause] = cause.match(/^([\w.]+): (.*)$/s) ?? [];
  // An item of a list is known by the list's name and a dot.
  const field = path?.match(/[a-z_]+(?:\.(?=\d+$))?(?=\d*$)/)?.[0];
  const subject = field && (FIELDS[field] ?? `The ${words(field.replace(".", ""))}`);
  const [known] = REASONS.flatMap(([pattern, reword]) => {
    const found = reason.match(pattern);
    return found ? reword(found[1] ?? "") : [];
  });
  const predicate = known ?? reason.match(/^(?:is|has|holds|must|needs|touches)\b.*/s)?.[0];
  const text = subject && predicate ? `${subject} ${predicate}` : reason.replace(/^./, (first) => first.toUpperCase());
  return `${text.replace(/`(\w+)`/g, (_, name) => `“${words(name)}”`).replace(/\.$/, "")}.`;
}

export function inPlainWords(error: ScrubjayError) {
  if (error instanceof Unavailable && !error.status) return "Scrubjay is not answering. Check that it is running.";
  if (error instanceof Conflict && error.message.startsWith("version:"))
    return "This memory was changed meanwhile, so nothing was done. Look at it, and try again.";
  if (error instanceof InvalidRequest)
    return [...new Set(error.message.split(/; (?=[\w.]+: )/).map(sentence))].join(" ");
  return error.message;
}
