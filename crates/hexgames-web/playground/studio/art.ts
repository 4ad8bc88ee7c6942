// The designer's own images. They are too large for a link, and the studio and the world share them.

import { signal } from "@preact/signals";

import { call } from "../shell/engine.js";
import { runErrand } from "../shell/notice.js";
import { recall, revise } from "../shell/store.js";
import type { CanalFiles } from "../worker/canal-files.js";
import type { TilesChoice } from "./recipe.js";

export interface Art {
  /** Changes whenever the images do. */
  edition: number;
  /** PNG files by their names. */
  images: Map<string, Uint8Array>;
}

export const art = signal<Art>({ edition: 0, images: new Map() });

export async function recallArt(): Promise<void> {
  art.value = (await recall<Art>("art")) ?? art.value;
}

function addArt(images: Art["images"]): void {
  if (images.size === 0) return;
  art.value = { edition: art.value.edition + 1, images: new Map([...art.value.images, ...images]) };
  const { edition } = art.value;
  // Another tab may have added some since this one began.
  void revise<Art>("art", (old, put) =>
    put("art", { edition, images: new Map([...(old?.images ?? []), ...images]) }),
  );
}

/** Reads dropped files and keeps their images. If one is refused, the user is told and it gives nothing. */
export async function readFiles(
  files: File[],
  tiles: TilesChoice,
): Promise<CanalFiles | undefined> {
  const opened = await runErrand("Reading", call("openCanalFiles", { files, tiles }));
  if (opened) addArt(opened.images);
  return opened;
}
