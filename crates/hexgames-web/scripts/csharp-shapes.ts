// Writes the C# package's classes for JSON values from each game's types.ts, the one statement of
// their keys. With the argument `check` it fails if they are stale.

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import ts from "typescript";

import { CRATE, GAMES } from "./places.js";

/** The C# package has its own, or needs none. */
const SKIPPED = ["MapCell", "TiledExport", "OnProgress", "Play"];
/** Those of every game. */
const SHARED = ["Cell", "Problem"];
const RENAMED: Record<string, string> = { View: "ViewData", Play: "Action" };

const paths = GAMES.map((game) => join(CRATE, "lib", game, "types.ts"));
const program = ts.createProgram(paths, {
  strict: true,
  types: [],
  module: ts.ModuleKind.NodeNext,
});
const checker = program.getTypeChecker();

const pascal = (key: string): string =>
  key.replace(/(?:^|_)(.)/g, (_, letter: string) => letter.toUpperCase());
const members = (type: ts.Type): ts.Type[] => (type.isUnion() ? type.types : [type]);
const isAbsent = (type: ts.Type): boolean =>
  (type.flags & (ts.TypeFlags.Null | ts.TypeFlags.Undefined)) !== 0;

function isShape(type: ts.Type): boolean {
  const kinds = ts.TypeFlags.Object | ts.TypeFlags.Intersection | ts.TypeFlags.NonPrimitive;
  return members(type).every((it) => it.flags & kinds && !checker.isArrayLikeType(it));
}

function summary(symbol: ts.Symbol | undefined, otherwise: string): string {
  const text = ts.displayPartsToString(symbol?.getDocumentationComment(checker)) || otherwise;
  const escaped = text.replace(/\s+/g, " ").replace(/&/g, "&amp;").replace(/</g, "&lt;");
  return `/// <summary>${escaped.replace(/`(.*?)`/g, "<c>$1</c>")}</summary>`;
}

/** A C# type, and the expression that makes it of a `Json`. */
interface Kind {
  name: string;
  read: (json: string) => string;
}

/** The checker forgets which numbers were declared as `Real`, so the key remembers. */
interface Key {
  name: string;
  isReal: boolean;
}

const cast = (name: string): Kind => ({ name, read: (json) => `(${name})${json}` });
const ANY: Kind = { name: "Json", read: (json) => json };

function optional({ name, read }: Kind): Kind {
  return { name: `${name}?`, read: (json) => `${json}.IsNull ? (${name}?)null : ${read(json)}` };
}

/** One game's shapes, by their C# names. An object that has no name gets its key's. */
class Shapes {
  readonly named = new Map<string, { type: ts.Type; symbol?: ts.Symbol }>();

  /** The one C# type for all that a key may hold. */
  kind(types: ts.Type[], owner: string, key: Key, depth = 0): Kind {
    const all = types.flatMap(members);
    const given = [...new Set(all.filter((it) => !isAbsent(it)))];
    const kind = this.#given(given, owner, key, depth);
    return all.some(isAbsent) ? optional(kind) : kind;
  }

  #given(types: ts.Type[], owner: string, key: Key, depth: number): Kind {
    const are = (flags: ts.TypeFlags): boolean => types.every((it) => it.flags & flags);
    if (key.name === "seed") return cast("ulong");
    if (are(ts.TypeFlags.BooleanLike)) return cast("bool");
    if (are(ts.TypeFlags.StringLike)) return cast("string");
    if (are(ts.TypeFlags.NumberLike)) return cast(key.isReal ? "double" : "int");
    if (types.every((it) => checker.isArrayLikeType(it))) {
      const items = types.flatMap((it) => checker.getTypeArguments(it as ts.TypeReference));
      const { name, read } = this.kind(items, owner, key, depth + 1);
      const item = `item${depth}`;
      return { name: `${name}[]`, read: (json) => `${json}.ToArray(${item} => ${read(item)})` };
    }
    const isSame = (type: ts.Type): boolean =>
      members(type).length === types.length && members(type).every((it) => types.includes(it));
    let name = [...this.named].find(([, { type }]) => isSame(type))?.[0];
    const [type, ...others] = types;
    if (!name && type && others.length === 0 && isShape(type) && type.getProperties().length > 0) {
      name = owner + pascal(key.name);
      this.named.set(name, { type });
    }
    return name ? { name, read: (json) => `${json}.As<${name}>()` } : ANY;
  }

  /** A union is one class with the keys of all its members. */
  declaration(name: string, type: ts.Type, symbol?: ts.Symbol): string[] {
    const listed = members(type).flatMap((it) => it.getProperties());
    const properties = [...new Set(listed.map((it) => it.name))].flatMap((key) => {
      const found = members(type).map((it) => it.getProperty(key));
      const types = found.map((it) =>
        it ? checker.getTypeOfSymbol(it) : checker.getUndefinedType(),
      );
      const written = found.flatMap((it) => it?.declarations ?? []).map((it) => it.getText());
      const isReal = written.some((it) => /\bReal\b/.test(it));
      const kind = this.kind(types, name, { name: key, isReal });
      const own = pascal(key) + ([name, "Json"].includes(pascal(key)) ? "Value" : "");
      const json = `Json["${key}"]`;
      return [
        summary(found.find(Boolean), `\`${key}\``),
        `public ${kind.name} ${own} { get => ${kind.read(json)}; set => ${json} = Written(value); }`,
      ];
    });
    const heading = `public partial class ${name} : Shape`;
    return [
      summary(symbol, "A part of another shape."),
      heading,
      "{",
      ...indented(properties),
      "}",
    ];
  }
}

function indented(lines: string[]): string[] {
  return lines.map((line) => `    ${line}`);
}

const shared = new Map<string, string[]>();
const classes = GAMES.flatMap((game, place) => {
  const module = checker.getSymbolAtLocation(program.getSourceFile(paths[place] ?? "") as ts.Node);
  const shapes = new Shapes();
  for (const exported of checker.getExportsOfModule(module as ts.Symbol)) {
    const isAlias = exported.flags & ts.SymbolFlags.Alias;
    const symbol = isAlias ? checker.getAliasedSymbol(exported) : exported;
    const type = checker.getDeclaredTypeOfSymbol(symbol);
    if (isShape(type) && !SKIPPED.includes(symbol.name)) {
      shapes.named.set(RENAMED[symbol.name] ?? symbol.name, { type, symbol });
    }
  }
  const lines: string[] = [];
  // This also visits the shapes that are named on the way.
  for (const [name, { type, symbol }] of shapes.named) {
    const declaration = shapes.declaration(name, type, symbol);
    if (SHARED.includes(name)) shared.set(name, declaration);
    else lines.push(...declaration);
  }
  return [`public static partial class ${pascal(game)}`, "{", ...indented(lines), "}"];
});

const text = [
  "// Generated by `cargo xtask bindings` from hexgames-web/lib/*/types.ts. Do not edit.",
  "",
  "#nullable enable",
  "namespace Hexgames",
  "{",
  ...indented([...[...shared.values()].flat(), ...classes]),
  "}",
  "",
].join("\n");
const path = join(CRATE, "../hexgames-csharp/Runtime/Shapes.cs");
if (process.argv[2] !== "check") writeFileSync(path, text);
else if (!existsSync(path) || readFileSync(path, "utf8").replace(/\r/g, "") !== text) {
  throw new Error(`${path} is stale; run \`cargo xtask bindings\``);
}
