// Drawing a shape on a map, corner by corner.

import { fill, h } from "../core/dom.js";
import { plural } from "../core/format.js";
import { button } from "../ui/parts.js";

/** @import { Spot } from "./viewport.js" */

/** The bar that is shown while drawing. @param {import("./map.js").MapView} map */
export function sketcher(map) {
  const bar = h("div", { class: "padded spread", hidden: true });

  /** Answers with no corners if it is given up. @param {{ least: number, most?: number }} limits @returns {Promise<Spot[]>} */
  const draw = ({ least, most = Infinity }) =>
    new Promise((done) => {
      const opener = document.activeElement;
      /** @param {Spot[]} corners */
      function end(corners) {
        bar.hidden = true;
        map.setSketch(undefined);
        if (opener instanceof HTMLElement) opener.focus();
        done(corners);
      }
      /** @param {Spot[]} corners */
      function show(corners) {
        if (corners.length === most) return end(corners);
        const [undo, finish] = [
          button("Undo", () => show(corners.slice(0, -1)), "small"),
          button("Finish", () => end(corners), "small primary"),
        ];
        [undo.disabled, finish.disabled] = [!corners.length, corners.length < least];
        const advice = h(
          "span",
          { role: "status" },
          "Click the map, or move it with the arrows and press Enter. ",
          most > 1 && `${plural(corners.length, "corner")}.`,
        );
        fill(
          bar,
          advice,
          h(
            "div",
            { class: "actions" },
            button("Give up", () => end([]), "small"),
            most > 1 && [undo, finish],
          ),
        ).hidden = false;
        map.setSketch({ corners, add: (spot) => show([...corners, spot]) });
      }
      show([]);
    });
  return { bar, draw };
}
