// What outlives a reload. Two playgrounds on one host keep their work apart.

import { createStore, get, promisifyRequest } from "idb-keyval";

import { notice } from "./notice.js";

const FOLDER = new URL(".", location.href).pathname;
const database = createStore("keyval-store", "keyval");

/** What was kept; nothing if the browser keeps nothing. */
export async function recall<T>(key: string): Promise<T | undefined> {
  try {
    return await get<T>(FOLDER + key, database);
  } catch {
    return undefined;
  }
}

/** Writes a key, or deletes it if the value is undefined. */
export type Put = (key: string, value: unknown) => void;

let hasWarned = false;

/**
 * Reads a key and makes the writes that follow from it, in one transaction, so that no other tab
 * comes between. It gives whether they were stored.
 */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- The caller knows what it stored.
export async function revise<T>(
  key: string,
  change: (old: T | undefined, put: Put) => void,
): Promise<boolean> {
  try {
    await database("readwrite", (store) => {
      const reading = store.get(FOLDER + key);
      reading.onsuccess = () =>
        change(reading.result as T | undefined, (name, value) => {
          if (value === undefined) store.delete(FOLDER + name);
          else store.put(value, FOLDER + name);
        });
      return promisifyRequest(store.transaction);
    });
    return true;
  } catch {
    const message = "This browser will not store your work. Keep the link, or download it.";
    if (!hasWarned) notice.value = { tone: "warning", message };
    hasWarned = true;
    return false;
  }
}

/** What this tab alone remembers. A browser that blocks storage throws on any use of it. */
export function tabMemory(key: string, value?: string): string | undefined {
  try {
    if (value !== undefined) sessionStorage.setItem(FOLDER + key, value);
    return sessionStorage.getItem(FOLDER + key) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Goes to another page, which opens the file as if it had been dropped there. */
export async function handOver(page: string, file: File): Promise<void> {
  const key = `${page}/handed`;
  if (await revise(key, (_, put) => put(key, file))) location.assign(`${page}.html`);
}

/** The file that was handed over to this page, once. */
export async function takeHanded(page: string): Promise<File | undefined> {
  const key = `${page}/handed`;
  const file = await recall<File>(key);
  if (file) await revise(key, (_, put) => put(key, undefined));
  return file;
}
