import { h } from "../core/dom.js";
import { words } from "../core/format.js";
import { checkbox } from "./fields.js";

/** @type {Api.Weekday[]} */
export const WEEK = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];

/** @param {Api.Weekday} day */
export const shortDay = (day) => words(day).slice(0, 3);

/** @param {Api.Weekday[] | null | undefined} days */
export const describeDays = (days) => days?.map(shortDay).join(", ") ?? "Every day";

/** With no days given, and when all are ticked, it stands for every day. @param {string} label @param {Api.Weekday[] | null} [chosen] */
export function weekdayPicker(label, chosen) {
  const days = WEEK.map((day) => checkbox(shortDay(day), chosen?.includes(day) ?? true));
  const element = h("fieldset", { class: "whole" }, h("legend", {}, label), h("div", { class: "actions start" }, days));
  const read = () => (days.every((day) => day.box.checked) ? undefined : WEEK.filter((_, at) => days[at]?.box.checked));
  return Object.assign(element, { read });
}
