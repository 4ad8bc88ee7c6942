// Turns a mouse or fingers into taps, strokes, panning and zooming.

import { isSecondPress } from "../shell/presses.js";
import type { Camera } from "./camera.js";
import { apart, type Point } from "./geometry.js";

/** How far a press may slip and still be a tap, in pixels. */
const SLIP = 10;

/** What drawing on the stage does. While there is one, it takes two fingers or another button to pan. */
export interface Brush {
  touch(point: Point): void;
  finish(): void;
  abandon(): void;
}

export interface Handlers {
  camera: Camera;
  brush?: Brush;
  /** A finger has not pointed at the place first, as a mouse or the keys have. */
  tap(point: Point, isFinger?: boolean): void;
  hover(point: Point | undefined): void;
}

export class Gestures {
  readonly #pointers = new Map<number, Point>();
  #mode: "press" | "stroke" | "pan" = "pan";
  #start: Point = { x: 0, y: 0 };

  down(event: PointerEvent, { camera, brush }: Handlers): void {
    const stage = event.currentTarget as HTMLElement;
    stage.setPointerCapture(event.pointerId);
    // This ends the typing in a field, as a finger would not.
    stage.focus({ preventScroll: true, focusVisible: false });
    const pixel = pixelOf(event);
    this.#start = pixel;
    this.#pointers.set(event.pointerId, pixel);
    if (this.#pointers.size > 1 || event.button !== 0) {
      brush?.abandon();
      this.#mode = "pan";
    } else {
      this.#mode = brush ? "stroke" : "press";
      brush?.touch(camera.pointAt(pixel));
    }
  }

  move(event: PointerEvent, handlers: Handlers): void {
    const { camera, brush } = handlers;
    const [from, to] = [this.#pointers.get(event.pointerId), pixelOf(event)];
    if (event.pointerType === "mouse" && (!from || this.#mode === "stroke")) {
      handlers.hover(camera.pointAt(to));
    }
    if (!from || (this.#mode === "press" && apart(from, to) < SLIP)) return;
    this.#pointers.set(event.pointerId, to);
    if (this.#mode === "stroke") {
      // A quick hand skips hexes between two events.
      const steps = Math.ceil((2 * apart(from, to)) / camera.pose.value.scale);
      for (let step = 1; step <= steps; step++) {
        const [x, y] = [((to.x - from.x) * step) / steps, ((to.y - from.y) * step) / steps];
        brush?.touch(camera.pointAt({ x: from.x + x, y: from.y + y }));
      }
      return;
    }
    this.#mode = "pan";
    const other = [...this.#pointers].find(([id]) => id !== event.pointerId)?.[1];
    const share = other ? 0.5 : 1;
    camera.pan(share * (to.x - from.x), share * (to.y - from.y));
    if (other && apart(from, other) > 0) {
      const between = camera.pointAt({ x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 });
      camera.zoom(apart(to, other) / apart(from, other), between);
    }
  }

  up(event: PointerEvent, handlers: Handlers): void {
    if (!this.#pointers.delete(event.pointerId)) return;
    const isDouble = isSecondPress() && apart(this.#start, pixelOf(event)) < SLIP;
    if (event.type === "pointercancel" || isDouble) handlers.brush?.abandon();
    else if (this.#mode === "stroke") handlers.brush?.finish();
    else if (this.#mode === "press")
      handlers.tap(handlers.camera.pointAt(pixelOf(event)), event.pointerType !== "mouse");
    this.#mode = "pan";
  }
}

export function pixelOf(event: MouseEvent): Point {
  const { left, top } = (event.currentTarget as Element).getBoundingClientRect();
  return { x: event.clientX - left, y: event.clientY - top };
}
