import { zipSync } from "fflate";
import type { canal } from "hexgames";

import { named } from "./files.js";

export interface Export {
  kind: "map" | "png" | "svg" | "tiled" | "tmx" | "placements";
  flat: boolean;
}

/** The file that a download of a map or a region gives. */
export function exported(
  map: canal.Map,
  stem: string,
  { kind, flat }: Export,
  images: canal.Artwork,
): File {
  switch (kind) {
    case "map":
      return named(`${stem}.json`, map.toJson());
    case "png":
      return named(`${stem}.png`, map.toPng({ flat }, images));
    case "svg":
      return named(`${stem}.svg`, map.toSvg({ flat }, images));
    case "placements":
      return named(`${stem}.placements.json`, map.toPlacements({ flat }));
    case "tiled":
    case "tmx": {
      const [sheet, tmx] = [`${stem}.tiles.png`, kind === "tmx"];
      const files = map.toTiled({ sheet, tmx, flat }, images);
      const contents = new TextEncoder().encode(files.map);
      const zip = zipSync({
        [`${stem}.${tmx ? "tmx" : "tmj"}`]: contents,
        ...files.sheets,
      });
      return named(`${stem}.tiled.zip`, zip);
    }
  }
}
