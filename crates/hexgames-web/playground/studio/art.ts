// The designer's own images. They are too large for a link, and the studio and the world share them.

import { signal } from "@preact/signals";

import { recall, revise } from "../shell/store.js";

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

export function addArt(images: Art["images"]): void {
  if (images.size === 0) return;
  art.value = { edition: art.value.edition + 1, images: new Map([...art.value.images, ...images]) };
  const { edition } = art.value;
  // Another tab may have added some since this one began.
  void revise<Art>("art", (old, put) =>
    put("art", { edition, images: new Map([...(old?.images ?? []), ...images]) }),
  );
}
