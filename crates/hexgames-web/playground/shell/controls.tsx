// The controls that every panel is made of.

import { useSignal } from "@preact/signals";
import type { Problem } from "hexgames";
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";

/** A word of the files, for people. */
export function spaced(word: string): string {
  return word.replace(/[_-]/g, " ");
}

export function capital(word: string): string {
  return spaced(word).replace(/^./, (first) => first.toUpperCase());
}

export function percent(share: number): string {
  return `${Math.round(100 * share)}%`;
}

/** A problem whose `place`, in the page's own words, is shown instead of its path. */
export type Worded = Problem & { place?: string };

export function ProblemList({ problems }: { problems: Worded[] }): VNode | null {
  if (problems.length === 0) return null;
  return (
    <ul class="problems">
      {problems.map(({ severity, path, place, line, message, suggestion }) => (
        <li class={severity}>
          {place && <strong>{place}: </strong>}
          {place === undefined && path !== "$" && <code>{path.replace(/^\$\./, "")}</code>}
          {line !== undefined && line > 1 && <small>line {line}</small>}
          {message}
          {suggestion !== undefined && `; did you mean “${suggestion}”?`}
        </li>
      ))}
    </ul>
  );
}

export function Section(props: {
  title: string;
  /** A few words beside the title. */
  note?: string;
  open?: boolean;
  /** Opens it, and marks it as the place to look. */
  faulty?: boolean;
  children: ComponentChildren;
}): VNode {
  const [isOpen, setOpen] = useState(props.open ?? false);
  useEffect(() => {
    if (props.faulty) setOpen(true);
  }, [props.faulty]);
  return (
    <details
      open={isOpen}
      class={props.faulty ? "faulty" : undefined}
      onToggle={(event) => {
        setOpen(event.currentTarget.open);
      }}
    >
      <summary>
        <h2>{props.title}</h2>
        <small>{props.note}</small>
      </summary>
      {isOpen && <div class="stack">{props.children}</div>}
    </details>
  );
}

/** A field that reports when it is left or Enter is pressed, and keeps what is typed till then. */
export function Field(props: {
  label: string;
  value: string | number | undefined;
  onChange(text: string): void;
  type?: "text" | "number";
  placeholder?: string;
  min?: number;
  step?: number | "any";
}): VNode {
  const typed = useSignal<string | undefined>(undefined);
  return (
    <label class="field">
      <span>{props.label}</span>
      <input
        {...(props.type === "number" ? { type: "number" } : { type: "text" })}
        min={props.min}
        step={props.step}
        placeholder={props.placeholder}
        value={typed.value ?? props.value ?? ""}
        onInput={(event) => (typed.value = event.currentTarget.value)}
        onChange={(event) => {
          props.onChange(event.currentTarget.value.trim());
          typed.value = undefined;
        }}
      />
    </label>
  );
}

/** A number, or nothing when it is emptied. The crates say what is out of range. */
export function NumberField(props: {
  label: string;
  value: number | null | undefined;
  onChange(value: number | undefined): void;
  placeholder?: string;
  step?: number | "any";
}): VNode {
  return (
    <Field
      {...props}
      type="number"
      min={0}
      value={props.value ?? undefined}
      onChange={(text) => {
        props.onChange(text === "" ? undefined : Number(text));
      }}
    />
  );
}

/** A seed is kept as its digits, since a number cannot hold them all. */
export function SeedField(props: {
  value: string;
  onChange(seed: string): void;
  children?: ComponentChildren;
}): VNode {
  return (
    <div class="row">
      <Field label="Seed" value={props.value} onChange={(text) => props.onChange(text || "1")} />
      <button type="button" onClick={() => props.onChange(randomSeed())}>
        New seed
      </button>
      {props.children}
    </div>
  );
}

export function randomSeed(): string {
  return String(1 + Math.floor(Math.random() * 999_999));
}

export function Choice<T extends string>(props: {
  label: string;
  value: T;
  /** Each a value, or a value and its label. */
  options: readonly (T | readonly [T, string])[];
  onChange(value: T): void;
}): VNode {
  const options = props.options.map((o) => (typeof o === "string" ? ([o, o] as const) : o));
  const isListed = options.some(([value]) => value === props.value);
  return (
    <label class="field">
      <span>{props.label}</span>
      <select
        aria-label={props.label}
        value={props.value}
        onChange={(event) => props.onChange(event.currentTarget.value as T)}
      >
        {!isListed && <option value={props.value}>{props.value}</option>}
        {options.map(([value, label]) => (
          <option value={value}>{label}</option>
        ))}
      </select>
    </label>
  );
}

export function Switch(props: {
  label: string;
  value: boolean;
  onChange(value: boolean): void;
}): VNode {
  return (
    <label class="switch">
      <input
        type="checkbox"
        checked={props.value}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      {props.label}
    </label>
  );
}

/** A line drawing on a grid of 24. */
export function Icon({ path }: { path: string }): VNode {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={path} />
    </svg>
  );
}

export function Remove(props: { what: string; onClick: () => void }): VNode {
  return (
    <button
      class="remove"
      aria-label={`Remove ${props.what}`}
      title="Remove"
      onClick={props.onClick}
    >
      ×
    </button>
  );
}

export function OpenFiles(props: {
  label: string;
  multiple?: boolean;
  onFiles(files: File[]): void;
}): VNode {
  return (
    <label class="button">
      {props.label}
      <input
        type="file"
        class="unseen"
        multiple={props.multiple}
        onChange={({ currentTarget: input }) => {
          const files = [...(input.files ?? [])];
          // Or the same file, edited and chosen again, would be no change.
          input.value = "";
          if (files.length > 0) props.onFiles(files);
        }}
      />
    </label>
  );
}
