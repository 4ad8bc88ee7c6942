import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";

import type { Camera } from "../stage/camera.js";
import type { Rect } from "../stage/geometry.js";
import { art } from "../studio/art.js";
import { Atlas, covering, rectOf } from "./pieces.js";
import type { Recipe } from "./recipe.js";

/** Draws what the camera sees of a world. Coarser pieces stand in until the right ones arrive. */
export function Country({ camera, recipe }: { camera: Camera; recipe: Recipe }): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { tiles, config, kept } = recipe;
  const atlas = useMemo(
    () => new Atlas({ tiles, config, kept }, art.value),
    [tiles, config, kept, art.value],
  );
  const painted = useRef<Rect>(undefined);
  const [view, size, arrivals] = [camera.view.value, camera.size.value, atlas.arrivals.value];
  const density = Math.min(devicePixelRatio, 2);
  useEffect(() => () => atlas.close(), [atlas]);
  useLayoutEffect(() => {
    const context = canvas.current?.getContext("2d");
    if (!context) return;
    const scale = camera.pose.peek().scale * density;
    // After an edit the old picture stays until the new one covers it.
    if (painted.current !== view)
      context.clearRect(0, 0, context.canvas.width, context.canvas.height);
    painted.current = view;
    context.imageSmoothingQuality = "medium";
    for (const { piece, image } of atlas.want(covering(view, scale))) {
      const { x, y, width, height } = rectOf(piece);
      // Whole pixels, or hairlines would show between the pieces.
      const across = (at: number): number => Math.round((at - view.x) * scale);
      const down = (at: number): number => Math.round((at - view.y) * scale);
      context.drawImage(
        image,
        across(x),
        down(y),
        across(x + width) - across(x),
        down(y + height) - down(y),
      );
    }
    context.canvas.setAttribute("aria-busy", String(!atlas.isComplete));
  }, [atlas, view, arrivals, density]);
  return (
    <canvas
      ref={canvas}
      width={Math.round(size.width * density)}
      height={Math.round(size.height * density)}
    />
  );
}
