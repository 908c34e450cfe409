const STROKES = {
  map: "M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14M15 6v14",
  route: "M7 19h9a3.5 3.5 0 0 0 0-7H8a3.5 3.5 0 0 1 0-7h9M3 17h4v4H3zM17 3h4v4h-4z",
  box: "M4 7.5l8-4 8 4v9l-8 4-8-4zM4 7.5l8 4 8-4M12 11.5v9",
  upload: "M12 15V4M7 9l5-5 5 5M4 15v5h16v-5",
  truck:
    "M4 17H2V6h12v11H9M14 9h4l4 4v4h-2M4 17a2.5 2.5 0 1 0 5 0 2.5 2.5 0 0 0-5 0M15 17a2.5 2.5 0 1 0 5 0 2.5 2.5 0 0 0-5 0",
  receipt: "M5 3h14v18l-3.5-2-3.5 2-3.5-2L5 21zM9 8h6M9 12h6",
  warehouse: "M3 20V9l9-5 9 5v11M7 20v-8h10v8M7 16h10",
  zone: "M5 7l9-3 6 7-4 9-12-3zM12 12h.01",
  bars: "M5 20v-7M12 20V4M19 20V9",
  key: "M11 13l9-9M16 8l3 3M4 16a4 4 0 1 0 8 0 4 4 0 0 0-8 0",
  pulse: "M3 12h4l3-7 4 14 3-7h4",
  code: "M8 7l-5 5 5 5M16 7l5 5-5 5",
  home: "M4 11l8-7 8 7v9h-5v-6H9v6H4z",
  scan: "M4 8V5h3M17 5h3v3M20 16v3h-3M7 19H4v-3M8 9v6M12 9v6M16 9v6",
  download: "M12 4v11M7 10l5 5 5-5M4 15v5h16v-5",
  swap: "M4 8h15l-4-4M20 16H5l4 4",
  back: "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  tag: "M4 4h7l9 9-7 7-9-9zM8.5 8.5h.01",
  fork: "M12 20v-8M12 12L6 5M12 12l6-7M6 9V5h4M18 9V5h-4",
  table: "M4 5h16v14H4zM4 10h16M10 5v14",
  people: "M9 11a3.5 3.5 0 1 0 0-7 3.5 3.5 0 0 0 0 7M3 20a6 6 0 0 1 12 0M16 4.5a3.5 3.5 0 0 1 0 6M18 15a6 6 0 0 1 3 5",
  bell: "M6 16v-5a6 6 0 0 1 12 0v5l2 2H4zM10 21h4",
  menu: "M4 7h16M4 12h16M4 17h16",
  close: "M6 6l12 12M18 6L6 18",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  up: "M12 19V5M6 11l6-6 6 6",
  frame: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  refresh: "M20 12a8 8 0 1 1-3-6.2M20 3v5h-5",
};

/** @typedef {keyof typeof STROKES} Icon */

const SVG = "http://www.w3.org/2000/svg";

/** @param {Icon} name */
export function icon(name) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  svg.classList.add("icon");
  svg.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", STROKES[name]);
  return svg;
}
