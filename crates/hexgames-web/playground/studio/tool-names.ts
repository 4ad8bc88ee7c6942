// The tools, with their keys. The world has some of them too.

export const TOOLS = {
  look: { label: "Look", key: "v", hint: "Drag to move, and scroll or pinch to zoom." },
  paint: {
    label: "Paint",
    key: "b",
    hint: "Paint where a tile is likelier, rarer or barred.",
  },
  pin: { label: "Pin", key: "p", hint: "Choose a tile, then the cell for it." },
  entry: {
    label: "Entry",
    key: "i",
    hint: "Choose the cell on the edge where the route comes in.",
  },
  exit: { label: "Exit", key: "o", hint: "Choose the cell on the edge where the route leaves." },
  waypoint: { label: "Waypoint", key: "w", hint: "Choose cells for the route to pass, in order." },
  hole: { label: "Hole", key: "h", hint: "Paint cells to cut out of the map." },
  patch: {
    label: "Patch",
    key: "r",
    hint: "Paint cells to solve again. The rest stays.",
  },
  field: {
    label: "Field",
    key: "f",
    hint: "Paint to raise or lower a field, such as the height.",
  },
  erase: { label: "Erase", key: "e", hint: "Rub out paint, pins, ports, waypoints and holes." },
} as const;
