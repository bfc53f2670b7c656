// The text of an ontology file. The server tells from that text whether it is Turtle, RDF/XML or JSON-LD.
import { Refusal } from "../../lib/api.js";
import { number } from "../../lib/words.js";
import { withLineFeeds } from "./document.js";

const MOST_CHARACTERS = 5_000_000;
const RESAVE = "Save it as UTF-8, or use `doxa ontology apply`, which reads more encodings.";

/** The encodings to try. UTF-16 without a byte-order mark shows in the zero byte of its first character. */
function encodingsOf(bytes) {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return ["utf-16le"];
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return ["utf-16be"];
  const declared = /^<\?xml[^>]*encoding=["']([\w-]+)/.exec(new TextDecoder().decode(bytes.subarray(0, 200)));
  return declared ? ["utf-8", declared[1]] : ["utf-8"];
}

function decoded(bytes, encoding) {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return null;
  }
}

export async function textOf(file) {
  const refusal = (why, code = "BAD_INPUT") => new Refusal(code, `“${file.name}” ${why}`);
  const most = number(MOST_CHARACTERS);
  const tooLong = `has over ${most} characters, which is the limit. Split it into several documents.`;
  if (file.size > 4 * MOST_CHARACTERS) throw refusal(tooLong, "LIMIT_EXCEEDED");
  const buffer = await file.arrayBuffer().catch(() => {
    throw refusal("cannot be read. It is a folder, or has changed since it was chosen.");
  });
  const bytes = new Uint8Array(buffer);
  const encodings = encodingsOf(bytes);
  const text = encodings.map((each) => decoded(bytes, each)).find((each) => each !== null);
  const readable = withLineFeeds(text ?? new TextDecoder(encodings[0]).decode(bytes));
  if (readable.includes("\0"))
    throw refusal(`is not text in UTF-8 or UTF-16. If it is an archive, unpack it. ${RESAVE}`);
  if (text === undefined) {
    const line = readable.split("\ufffd", 1)[0].split("\n").length;
    throw refusal(`is not valid ${encodings[0].toUpperCase()} at line ${line}. ${RESAVE}`);
  }
  if (!readable.trim()) throw refusal("is empty. Check that it was saved in full.");
  if (readable.length > MOST_CHARACTERS && [...readable].length > MOST_CHARACTERS)
    throw refusal(tooLong, "LIMIT_EXCEEDED");
  return readable;
}
