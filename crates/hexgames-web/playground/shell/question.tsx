// Dialogs, and the one that asks before something that cannot be taken back.

import { signal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

const asked = signal<{ text: string; yes: string; answer(isYes: boolean): void } | undefined>(
  undefined,
);

/** Gives whether the user pressed the button that is labelled `yes`. */
export function ask(text: string, yes: string): Promise<boolean> {
  asked.value?.answer(false);
  return new Promise((resolve) => {
    const answer = (isYes: boolean): void => {
      asked.value = undefined;
      resolve(isYes);
    };
    asked.value = { text, yes, answer };
  });
}

export function Dialog(props: {
  label: string;
  onClose: () => void;
  children: ComponentChildren;
}): VNode {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    // Closing gives the focus back to where it was.
    return () => dialog?.close();
  }, []);
  return (
    <dialog ref={element} class="stack" aria-label={props.label} onCancel={props.onClose}>
      {props.children}
    </dialog>
  );
}

export function Question(): VNode | null {
  const question = asked.value;
  if (!question) return null;
  return (
    <Dialog label="Question" onClose={() => question.answer(false)}>
      <p>{question.text}</p>
      <div class="buttons">
        <button onClick={() => question.answer(false)}>Cancel</button>
        <button class="primary" onClick={() => question.answer(true)}>
          {question.yes}
        </button>
      </div>
    </Dialog>
  );
}
