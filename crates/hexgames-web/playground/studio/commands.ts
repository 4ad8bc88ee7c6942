// The command lines that make a recipe's map.

import type { Recipe } from "./recipe.js";

export function fileOfEdit(kind: "config" | "patch", index: number): string {
  return `${kind}-${index + 1}.json`;
}

export function commands({ opened, edits }: Recipe): string[] {
  const steps = edits.flatMap(({ set, unset, field, patch }, index) => {
    const mend =
      (set ?? unset ?? field) ? [`mend map.json --refit ${fileOfEdit("config", index)}`] : [];
    if (!patch) return mend;
    const cells = patch.cells.map(({ q, r }) => `--cell=${q},${r}`).join(" ");
    const config = patch.effect ? ` --config ${fileOfEdit("patch", index)}` : "";
    return [...mend, `regenerate map.json --seed ${patch.seed}${config} ${cells}`];
  });
  const first = opened
    ? "cp opened.json map.json"
    : "canal-wfc generate --config config.json --out map.json";
  return [first, ...steps.map((step) => `canal-wfc ${step} --out map.json`)];
}
