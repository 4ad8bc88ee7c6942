// A picture of hexes to pan, zoom and point at, by mouse, finger or keys.

import type { Signal } from "@preact/signals";
import type { Cell } from "hexgames";
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";

import { useDecoded } from "../shell/image.js";
import type { Camera } from "./camera.js";
import {
  cellAt,
  centre,
  fromOffset,
  hexes,
  same,
  toOffset,
  type Picture,
  type Point,
} from "./geometry.js";
import { Gestures, pixelOf, type Brush, type Handlers } from "./gestures.js";

const ARROWS: Partial<Record<string, Point>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
const ZOOMS: Partial<Record<string, number>> = { "+": 1.5, "=": 1.5, "-": 1 / 1.5 };

interface Props {
  label: string;
  camera: Camera;
  /** The cell that the mouse or the keys are on, or that was last tapped. */
  cursor: Signal<Cell | undefined>;
  picture?: Picture;
  /** In place of a picture, something that draws what the camera sees. */
  backdrop?: ComponentChildren;
  /** Whether the picture is of an earlier request. */
  stale?: boolean;
  brush?: Brush;
  /** `wasPointed` says that the mouse or the keys were on the cell already. A finger never was. */
  onTap?(cell: Cell, point: Point, wasPointed: boolean): void;
  /** SVG to lay over the picture, in the stage's units. */
  children?: ComponentChildren;
  /** The point that the SVG's coordinates count from, since its precision fails far out in a world. */
  origin?: Point;
}

function pressKey(event: KeyboardEvent, { camera, cursor, brush }: Props, on: Handlers): void {
  const [step, zoom] = [ARROWS[event.key], ZOOMS[event.key]];
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (step) {
    const { x, y } = toOffset(cursor.value ?? cellAt(camera.pose.value));
    const stride = event.shiftKey ? 5 : 1;
    cursor.value = fromOffset({ x: x + stride * step.x, y: y + stride * step.y });
    camera.reveal(centre(cursor.value));
  } else if (zoom) {
    camera.zoom(zoom);
  } else if (event.key === "0") {
    camera.fit();
  } else if ((event.key === "Enter" || event.key === " ") && cursor.value) {
    if (!event.repeat) {
      brush?.touch(centre(cursor.value));
      if (brush) brush.finish();
      else on.tap(centre(cursor.value));
    }
  } else {
    return;
  }
  event.preventDefault();
}

export function Stage(props: Props): VNode {
  const { camera, cursor, brush, origin = { x: 0, y: 0 } } = props;
  const [element, gestures] = [useRef<HTMLDivElement>(null), useMemo(() => new Gestures(), [])];
  const ready = useDecoded(props.picture);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      const { width = 0, height = 0 } = entry?.contentRect ?? {};
      if (width > 0 && height > 0) camera.size.value = { width, height };
    });
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [camera]);

  const on: Handlers = {
    camera,
    brush,
    hover(point) {
      const cell = point && cellAt(point);
      if (!same(cell, cursor.value)) cursor.value = cell;
    },
    tap(point, isFinger) {
      const wasPointed = !isFinger && same(cellAt(point), cursor.value);
      on.hover(point);
      props.onTap?.(cellAt(point), point, wasPointed);
    },
  };
  const [view, { scale }] = [camera.view.value, camera.pose.value];
  const rect = ready?.source.rect;
  return (
    <div
      ref={element}
      class={`stage ${brush ? "brushing" : ""}`}
      role="application"
      aria-label={`${props.label}. Arrow keys move, Enter acts, plus and minus zoom.`}
      tabIndex={0}
      data-view={`${view.x} ${view.y} ${scale}`}
      onPointerDown={(event) => gestures.down(event, on)}
      // Or Chromium makes an unseen fling of a quick drag, and spends the next tap on stopping it.
      onTouchStart={(event) => event.preventDefault()}
      onPointerMove={(event) => gestures.move(event, on)}
      onPointerUp={(event) => gestures.up(event, on)}
      onPointerCancel={(event) => gestures.up(event, on)}
      onPointerLeave={(event) => event.pointerType === "mouse" && on.hover(undefined)}
      onContextMenu={(event) => event.preventDefault()}
      onKeyDown={(event) => pressKey(event, props, on)}
      onWheel={(event) => {
        event.preventDefault();
        const turn = event.deltaY * (event.deltaMode === 0 ? 1 : 30) * (event.ctrlKey ? 4 : 1);
        camera.zoom(Math.exp(-turn / 500), camera.pointAt(pixelOf(event)));
      }}
    >
      {props.backdrop}
      {rect && (
        <img
          src={ready.url}
          alt=""
          draggable={false}
          class={props.stale ? "stale" : undefined}
          style={{
            width: `${rect.width * scale}px`,
            height: `${rect.height * scale}px`,
            transform: `translate(${(rect.x - view.x) * scale}px, ${(rect.y - view.y) * scale}px)`,
          }}
        />
      )}
      <svg aria-hidden="true">
        <g transform={`scale(${scale}) translate(${origin.x - view.x} ${origin.y - view.y})`}>
          {props.children}
        </g>
        {cursor.value && (
          // Drawn near the origin, since SVG's single precision fails far out in a world.
          <path
            class="cursor"
            d={hexes([{ q: 0, r: 0 }])}
            transform={`scale(${scale}) translate(${centre(cursor.value).x - view.x} ${centre(cursor.value).y - view.y})`}
          />
        )}
      </svg>
    </div>
  );
}

export function Zoom({ camera }: { camera: Camera }): VNode {
  return (
    <div class="zoom">
      <button
        data-repeats
        aria-label="Zoom in"
        title="Zoom in (+)"
        onClick={() => camera.zoom(1.5)}
      >
        +
      </button>
      <button
        data-repeats
        aria-label="Zoom out"
        title="Zoom out (−)"
        onClick={() => camera.zoom(1 / 1.5)}
      >
        −
      </button>
      <button data-repeats title="Key: 0" onClick={camera.fit}>
        {camera.subject.value ? "Fit" : "Home"}
      </button>
    </div>
  );
}

/** A few characters on a hex. Browsers round tiny font sizes, so it is scaled down instead. */
export function Label(props: {
  cell: Cell;
  dy?: number;
  size?: number;
  children: ComponentChildren;
}): VNode {
  const { x, y } = centre(props.cell);
  return (
    <text transform={`translate(${x} ${y + (props.dy ?? 0)}) scale(${(props.size ?? 0.7) / 20})`}>
      {props.children}
    </text>
  );
}
