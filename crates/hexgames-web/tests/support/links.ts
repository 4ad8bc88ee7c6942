import { pack, unpack } from "../../playground/shell/address.js";

/** The address of a page with some work in it. */
export function link(page: string, recipe: object) {
  return `${page}.html#work=${pack(recipe) ?? ""}`;
}

/** The work that an address holds. */
export function workIn(address: string) {
  const packed = new URLSearchParams(new URL(address).hash.slice(1)).get("work");
  return unpack(packed ?? "") as Record<string, unknown>;
}

/** A studio with a map that is quick to solve and draw. */
export function studio(config: object = {}, tiles = "countryside") {
  return link("studio", {
    tiles,
    config: { seed: "1", width: 12, height: 8, ...config },
    edits: [],
  });
}

/** A world from so close that little of it is drawn. */
export function world(config: object = {}, tiles = "countryside") {
  return link("world", { tiles, config: { seed: "1", replace: [], ...config }, at: "21_18_40" });
}
