// The results that come in several parts.

import type { MapCell, TiledExport } from "./types.js";

const decoder = new TextDecoder();

export function cells([ids, packed = new Uint8Array()]: Uint8Array[]): MapCell[] {
  const tiles = JSON.parse(decoder.decode(ids)) as string[];
  const numbers = new Int32Array(packed.buffer);
  const at = (index: number): number => numbers[index] ?? 0;
  const listed: MapCell[] = [];
  for (let i = 0; i < numbers.length; i += 5) {
    const tile = tiles[at(i + 2)] ?? "";
    listed.push({ q: at(i), r: at(i + 1), tile, rotation: at(i + 3), level: at(i + 4) });
  }
  return listed;
}

export function tiled([map, ...rest]: Uint8Array[]): TiledExport {
  const files = rest.flatMap((png, at) => (at % 2 ? [[decoder.decode(rest[at - 1]), png]] : []));
  const sheets = Object.fromEntries(files) as TiledExport["sheets"];
  return { map: decoder.decode(map), sheets, sheet: rest[1] };
}
