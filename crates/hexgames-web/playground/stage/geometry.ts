// Where hexes are on a stage. Its unit is the distance from a hex's centre to its corner.

import type { Cell, Direction } from "hexgames";

export interface Point {
  x: number;
  y: number;
}

export interface Rect extends Point {
  width: number;
  height: number;
}

/** An image and where it lies. */
export interface Picture {
  image: Blob;
  rect: Rect;
}

/** From one hex to the next along a row, and from row to row. */
export const PITCH: Point = { x: Math.sqrt(3), y: 1.5 };

/** The step across each side, counter-clockwise from the east. */
export const SIDES: readonly (readonly [Direction, Cell])[] = [
  ["east", { q: 1, r: 0 }],
  ["north_east", { q: 1, r: -1 }],
  ["north_west", { q: 0, r: -1 }],
  ["west", { q: -1, r: 0 }],
  ["south_west", { q: -1, r: 1 }],
  ["south_east", { q: 0, r: 1 }],
];

export function centre({ q, r }: Cell): Point {
  return { x: (q + r / 2) * PITCH.x, y: r * PITCH.y };
}

export function apart(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

export function plus(a: Cell, b: Cell): Cell {
  return { q: a.q + b.q, r: a.r + b.r };
}

export function cellAt(point: Point): Cell {
  const nearestIn = (r: number): Cell => ({ q: Math.round(point.x / PITCH.x - r / 2) + 0, r });
  const row = Math.floor(point.y / PITCH.y);
  const [above, below] = [nearestIn(row), nearestIn(row + 1)];
  return apart(centre(above), point) < apart(centre(below), point) ? above : below;
}

export function same(a: Cell | null | undefined, b: Cell | null | undefined): boolean {
  return !!a && !!b && a.q === b.q && a.r === b.r;
}

/** A cell as `q,r`, for people and as a key. */
export function nameOf({ q, r }: Cell): string {
  return `${q},${r}`;
}

/** The odd-r column and row of a cell. */
export function toOffset({ q, r }: Cell): Point {
  return { x: q + (r >> 1), y: r };
}

export function fromOffset({ x, y }: Point): Cell {
  return { q: x - (y >> 1), r: y };
}

/** The cells within `radius` steps. */
export function disc(middle: Cell, radius: number): Cell[] {
  const cells = [];
  for (let r = -radius; r <= radius; r++) {
    for (let q = Math.max(-radius, -radius - r); q <= Math.min(radius, radius - r); q++) {
      cells.push(plus(middle, { q, r }));
    }
  }
  return cells;
}

function corner(cell: Cell, index: number, size: number): string {
  const [{ x, y }, angle] = [centre(cell), (Math.PI / 3) * (index - 0.5)];
  return `${(x + size * Math.cos(angle)).toFixed(2)},${(y - size * Math.sin(angle)).toFixed(2)}`;
}

/** Path data for the hexes of some cells. */
export function hexes(cells: Cell[], size = 1): string {
  return cells
    .map((cell) => `M${SIDES.map((_, at) => corner(cell, at, size)).join(" ")}Z`)
    .join("");
}

/** Path data for the border around some cells. */
export function border(cells: Cell[]): string {
  const inside = new Set(cells.map(nameOf));
  const edges = (cell: Cell): string[] =>
    SIDES.map(([, step], at) =>
      inside.has(nameOf(plus(cell, step)))
        ? ""
        : `M${corner(cell, at, 1)} ${corner(cell, at + 1, 1)}`,
    );
  return cells.flatMap(edges).join("");
}

export function stepsApart(a: Cell, b: Cell): number {
  const [q, r] = [a.q - b.q, a.r - b.r];
  return Math.max(Math.abs(q), Math.abs(r), Math.abs(q + r));
}
