import { HexgamesError, type Problem } from "hexgames";

/** The largest file that a page takes. It keeps what it opens, and sends it with each request. */
const MOST_MIB = 32;

/** A refusal of the playground's own. */
export function refusal(code: string, message: string): HexgamesError {
  return new HexgamesError({ code, message, problems: [], rule: null, cells: [] });
}

/** Whether a reader's problem means only that the file is for another reader. */
function isOtherKind({ code, path }: Problem): boolean {
  const lacksOwnKey = code === "missing" && path === "$";
  return lacksOwnKey || code === "wrong_format" || code === "too_large";
}

/** A file's contents. */
export async function bytesOf(file: File): Promise<Uint8Array> {
  const opening = `${file.name} was not opened`;
  if (file.size > MOST_MIB << 20) {
    throw refusal("too_large", `${opening}: it is larger than the playground's ${MOST_MIB} MiB.`);
  }
  const contents = await file.arrayBuffer().catch(() => {
    throw refusal("unreadable", `${opening}: it cannot be read. Of a folder, drop the files.`);
  });
  return new Uint8Array(contents);
}

/** A reader's refusal, with the name of the file. */
export function notOpened(name: string, error: unknown): unknown {
  if (!(error instanceof HexgamesError)) return error;
  const [{ code, problems, rule }, opening] = [error, `${name} was not opened`];
  const message = problems.length > 0 ? `${opening}.` : `${opening}: ${error.message}`;
  return new HexgamesError({ code, message, problems, rule, cells: [] });
}

/** Reads a file with the first reader whose kind it is. A refusal names the file. */
export async function readAs<T>(file: File, readers: ((bytes: Uint8Array) => T)[]): Promise<T> {
  const bytes = await bytesOf(file);
  let fault = refusal("invalid", "");
  for (const [index, read] of readers.entries()) {
    try {
      return read(bytes);
    } catch (error) {
      if (!(error instanceof HexgamesError)) throw error;
      const goesOn = error.problems.some(isOtherKind);
      if (index === 0 || !goesOn) fault = error;
      if (!goesOn) break;
    }
  }
  throw notOpened(file.name, fault);
}

/** A file to download. */
export function named(name: string, content: string | Uint8Array): File {
  return new File([content as BlobPart], name);
}
