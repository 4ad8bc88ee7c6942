// Painting a field turns it into `rows` with one number for each cell of the map.

import type { Cell } from "hexgames";
import type * as canal from "hexgames/canal";

import { nameOf, plus, SIDES, toOffset, type Point } from "../stage/geometry.js";
import type { Edit } from "../studio/recipe.js";
import type { Solved } from "./canal-map.js";

/** The size of a shape's `rows`, and a cell's place in them. A hexagon's rows have half steps. */
function layout(config: canal.Config): { size: Point; place(cell: Cell): Point } {
  const { shape, width = 1, height = 1, radius = 0 } = config;
  const size = { x: width, y: height };
  if (shape === "hexagon") {
    return {
      size: { x: 4 * radius + 1, y: 2 * radius + 1 },
      place: ({ q, r }) => ({ x: 2 * (q + radius) + r, y: r + radius }),
    };
  }
  if (shape === "parallelogram") return { size, place: ({ q, r }) => ({ x: q, y: r }) };
  if (shape === "flat_rectangle") return { size, place: ({ q, r }) => ({ x: q, y: r + (q >> 1) }) };
  return { size, place: toOffset };
}

/** A map's fields, with one of them raised or lowered in some cells, and by less at their edge. */
export function painted(
  map: canal.Map,
  { name, cells, by }: NonNullable<Edit["field"]>,
): canal.Config["fields"] {
  const file = JSON.parse(map.toJson()) as Pick<Solved, "rows"> & { config: canal.Config };
  const shape = layout(file.config);
  const rows = Array.from({ length: shape.size.y }, () => Array<number>(shape.size.x).fill(0));
  const stroke = new Set(cells.map(nameOf));
  const strength = (cell: Cell): number =>
    stroke.has(nameOf(cell))
      ? (6 + SIDES.filter(([, step]) => stroke.has(nameOf(plus(cell, step)))).length) / 12
      : 0;
  for (const { q, r, fields } of file.rows) {
    fields?.[name]?.forEach((thousandths, at) => {
      const cell = { q: q + at, r };
      const { x, y } = shape.place(cell);
      const value = Math.round((thousandths ?? 0) + 1000 * by * strength(cell));
      rows[y]?.fill(Math.min(Math.max(value, 0), 1000) / 1000, x, x + 1);
    });
  }
  return { ...file.config.fields, [name]: { rows } };
}
