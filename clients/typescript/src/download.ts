import { ScrubjayError } from "./errors.js";

const TAIL_CHARACTERS = 2 ** 16;

/** The bytes of a JSON Lines download. The stream fails unless its last line is of the kind that ends the file. */
export function wholeDownload(response: Response, lastKind: string): ReadableStream<Uint8Array> {
  const decoder = new TextDecoder();
  let tail = "";
  const check = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      tail = (tail + decoder.decode(chunk, { stream: true })).slice(-TAIL_CHARACTERS);
      output.enqueue(chunk);
    },
    flush() {
      if (kindOf(tail.trimEnd().split("\n").at(-1)) !== lastKind) {
        throw new ScrubjayError("The download broke off before its last line");
      }
    },
  });
  return (response.body as ReadableStream<Uint8Array>).pipeThrough(check);
}

function kindOf(line = ""): unknown {
  try {
    return JSON.parse(line).kind;
  } catch {
    return undefined;
  }
}
