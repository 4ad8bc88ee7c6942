import type { Cell } from "./json.js";

/** One thing that is wrong with a file or an argument. Match on `code` and `path`. */
export interface Problem {
  severity: "error" | "warning";
  code: string;
  /** Such as `$.units[3].morale`; `$` is the whole value. */
  path: string;
  line?: number;
  column?: number;
  message: string;
  /** The nearest valid spelling. */
  suggestion?: string;
}

/** What a {@link HexgamesError} holds, as plain data. */
export interface Refusal {
  code: string;
  message: string;
  problems: Problem[];
  rule: string | null;
  cells: Cell[];
}

/** Why a call was refused. A refused call changes nothing. */
export class HexgamesError extends Error implements Refusal {
  override readonly name = "HexgamesError";
  /** `invalid` for bad input; otherwise such as `impossible`, `cancelled` or `too_far`. */
  readonly code: string;
  /** With `invalid`, everything that is wrong with the input. */
  readonly problems: Problem[];
  /** The config key of the rule that a canal map could not keep. */
  readonly rule: string | null;
  /** The cells at which it could not. */
  readonly cells: Cell[];

  constructor({ code, message, problems, rule, cells }: Refusal) {
    super(message);
    this.code = code;
    this.problems = problems;
    this.rule = rule;
    this.cells = cells;
  }
}

/** @internal A refusal of sound input. */
export function failure(code: string, message: string): HexgamesError {
  return new HexgamesError({ code, message, problems: [], rule: null, cells: [] });
}

/** @internal Bad input with one problem. */
export function invalid(code: string, path: string, message: string): HexgamesError {
  const problems: Problem[] = [{ severity: "error", code, path, message }];
  const refusal = { code: "invalid", problems, rule: null, cells: [] };
  return new HexgamesError({ ...refusal, message: `error: ${path}: ${message}` });
}
