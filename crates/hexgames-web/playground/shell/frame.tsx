// What surrounds every tool: the links, the messages, the keys and dropped files.

import { useSignal } from "@preact/signals";
import { render, type ComponentChildren, type VNode } from "preact";
import { useEffect, useLayoutEffect } from "preact/hooks";

import type { Camera } from "../stage/camera.js";
import { Zoom } from "../stage/stage.js";
import { Icon, ProblemList } from "./controls.js";
import { cancel } from "./engine.js";
import { History, type Branches } from "./history.js";
import { errand, notice, tell } from "./notice.js";
import { guardPresses } from "./presses.js";
import { ask, Question } from "./question.js";
import type { Session } from "./session.js";
import { takeHanded } from "./store.js";

type Work = Branches & Pick<Session<object, unknown>, "busy" | "fault" | "isLinked" | "retry">;

const PAGES = [
  ["studio", "Studio"],
  ["world", "World"],
  ["battle", "Battle"],
  ["galaxy", "Galaxy"],
] as const;

async function share(work: Work, warning: string | undefined): Promise<void> {
  if (!work.isLinked.value) {
    tell("This is too large for a link. Download it, and send the file.");
    return;
  }
  if (warning !== undefined && !(await ask(warning, "Copy the link"))) return;
  const holds = warning === undefined ? " It holds your work, but no images of your own." : "";
  try {
    await navigator.clipboard.writeText(location.href);
    tell(`Link copied.${holds}`);
  } catch {
    tell(`Copy the link from the address bar.${holds}`);
  }
}

function Messages({ work, advice }: { work: Work; advice: ComponentChildren }): VNode {
  const [busy, fault, said] = [work.busy.value ?? errand.value, work.fault.value, notice.value];
  const canRetry = fault?.code === "cancelled" || fault?.code === "broken";
  return (
    <div class="messages">
      {busy && (
        <div class="message busy" role="status">
          <p>{busy.label}…</p>
          {busy.share === undefined ? <progress key="open" /> : <progress value={busy.share} />}
          <button onClick={cancel}>Cancel</button>
        </div>
      )}
      {fault && (
        <div class={`message ${fault.code === "cancelled" ? "info" : "error"}`} role="alert">
          <div>
            {fault.problems.length === 0 && <p class="sentence">{fault.message}</p>}
            <ProblemList problems={fault.problems} />
          </div>
          {canRetry && <button onClick={work.retry}>Try again</button>}
          {advice}
        </div>
      )}
      {said && (
        <div class={`message ${said.tone} ${said.cells?.length ? "marking" : ""}`} role="alert">
          <div>
            {(!said.problems?.length || !said.message.startsWith("error")) && <p>{said.message}</p>}
            <ProblemList problems={said.problems ?? []} />
          </div>
          <button class="remove" aria-label="Dismiss" onClick={() => (notice.value = undefined)}>
            ×
          </button>
        </div>
      )}
    </div>
  );
}

/** Keys such as `e` or `mod+shift+z`, where `mod` is Ctrl or ⌘. They rest while a field is in use. */
function useKeys(keys: Record<string, () => void>): void {
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent): void => {
      const isTyping = (event.target as Element).matches(
        "select, textarea, input:not([type=checkbox], [type=file]), dialog, dialog *",
      );
      const mod = event.ctrlKey || event.metaKey ? "mod+" : "";
      const action =
        keys[`${mod}${mod && event.shiftKey ? "shift+" : ""}${event.key.toLowerCase()}`];
      if (isTyping || event.altKey || !action) return;
      event.preventDefault();
      // A key that is held down acts once, but for undo and redo.
      if (mod || !event.repeat) action();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, [keys]);
}

export function Frame(props: {
  page: (typeof PAGES)[number][0];
  title: string;
  work: Work;
  keys: Record<string, () => void>;
  onFiles(files: File[]): void;
  /** Buttons for the message of a recipe that failed. */
  advice?: ComponentChildren;
  bar: ComponentChildren;
  stage: ComponentChildren;
  /** A line under the stage. */
  caption: ComponentChildren;
  /** The stage's camera, for the zoom buttons. */
  camera: Camera;
  /** The next step, which is always in view. */
  card?: ComponentChildren;
  /** What to ask before a link is copied. */
  shareWarning?: string;
  /** Takes the place of everything under the header. */
  cover?: ComponentChildren;
  /** The panels, which scroll. */
  children: ComponentChildren;
}): VNode {
  const [isOver, isRaised] = [useSignal(false), useSignal(false)];
  useKeys(props.keys);
  useEffect(() => {
    void Promise.all([takeHanded(props.page), props.work.settled()]).then(([file]) => {
      if (file) props.onFiles([file]);
    });
  }, []);
  return (
    <div
      class={`frame ${props.page} ${isOver.value ? "dropping" : ""} ${isRaised.value ? "raised" : ""}`}
      aria-busy={Boolean(props.work.busy.value ?? errand.value)}
      onDragOver={(event) => {
        event.preventDefault();
        isOver.value = event.dataTransfer?.types.includes("Files") ?? false;
      }}
      onDragLeave={() => (isOver.value = false)}
      onDrop={(event) => {
        const files = [...(event.dataTransfer?.files ?? [])];
        isOver.value = false;
        if (files.length === 0) return;
        event.preventDefault();
        props.onFiles(files);
      }}
    >
      <header>
        <nav>
          <a href="index.html" class="brand" aria-label="Home">
            <span>hexgames</span>
          </a>
          {PAGES.map(([page, label]) => (
            <a href={`${page}.html`} aria-current={page === props.page ? "page" : undefined}>
              {label}
            </a>
          ))}
        </nav>
        <History work={props.work} />
        <button aria-label="Share" onClick={() => void share(props.work, props.shareWarning)}>
          <Icon path="M12 15V3M8 7l4-4 4 4M5 12v8h14v-8" />
          <span class="wide">Share</span>
        </button>
      </header>
      {props.cover ? (
        <main class="cover">{props.cover}</main>
      ) : (
        <>
          <main>
            <h1 class="unseen">{props.title}</h1>
            <div class="bar">{props.bar}</div>
            <div class="scene">
              {props.stage}
              <Messages work={props.work} advice={props.advice} />
            </div>
            <div class="foot">
              <p class="caption" aria-live="polite">
                {props.caption}
              </p>
              <Zoom camera={props.camera} />
            </div>
          </main>
          <aside>
            <div class="next">{props.card}</div>
            <button
              class="handle"
              aria-expanded={isRaised.value}
              onClick={() => (isRaised.value = !isRaised.value)}
            >
              {isRaised.value ? "Larger picture" : "Larger panel"}
            </button>
            <div
              class="panels"
              onFocusIn={({ currentTarget, target }) => {
                // The keyboard can reach a panel that a tall card has left no room for.
                const isHidden = currentTarget.clientHeight < 60;
                if (isHidden && (target as Element).matches(":focus-visible"))
                  isRaised.value = true;
              }}
            >
              {props.children}
            </div>
          </aside>
        </>
      )}
      <Question />
    </div>
  );
}

export function mount(page: VNode): void {
  document.querySelector("noscript")?.remove();
  guardPresses();
  render(page, document.body);
}
