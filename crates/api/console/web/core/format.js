// Figures, times and places, in the reader's locale.

export const CURRENCY_ITEM = "stockroute.currency";
export const NONE = "–";
const HALF_A_YEAR_MS = 182 * 24 * 3_600_000;

const integers = new Intl.NumberFormat(undefined, { maximumFractionDigits: 0 });
const times = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });
const days = new Intl.DateTimeFormat(undefined, { weekday: "short", month: "short", day: "numeric", timeZone: "UTC" });
const farDays = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeZone: "UTC" });
// The API counts minor units and names no currency, so the reader does.
const currency = localStorage.getItem(CURRENCY_ITEM);
const amounts = new Intl.NumberFormat(
  undefined,
  currency ? { style: "currency", currency } : { minimumFractionDigits: 2, maximumFractionDigits: 2 },
);

/** @param {number | null | undefined} figure */
export const number = (figure) => (figure == null ? NONE : integers.format(figure));

/** @param {number} figure */
export const signed = (figure) => (figure ? `${figure > 0 ? "+" : "−"}${number(Math.abs(figure))}` : NONE);

/** @param {number} count @param {string} noun */
export const plural = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} minorUnits */
export const money = (minorUnits) =>
  amounts.format(minorUnits / 10 ** (amounts.resolvedOptions().maximumFractionDigits ?? 2));

/** @param {number} km */
export const distance = (km) => `${number(km)} km`;

/** @param {string | null | undefined} instant */
export const time = (instant) => (instant ? times.format(new Date(instant)) : NONE);

/** A calendar date, which no time zone may shift. A far one has its year. @param {string | null | undefined} date */
export function day(date) {
  if (!date) return NONE;
  return (Math.abs(Date.parse(date) - Date.now()) < HALF_A_YEAR_MS ? days : farDays).format(new Date(date));
}

/** The reader's own calendar day, as `2027-01-31`. */
export function dateIn(days = 0) {
  const then = new Date();
  then.setDate(then.getDate() + days);
  return new Date(then.getTime() - then.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

export const TIME_ZONE = times.resolvedOptions().timeZone;

/** @param {number} part @param {number} whole */
export const percent = (part, whole) => (whole ? `${number((100 * part) / whole)}%` : NONE);

/** @param {{ quantity: number }[]} lines */
export const unitsIn = (lines) =>
  plural(
    lines.reduce((sum, line) => sum + line.quantity, 0),
    "unit",
  );

/** @param {Api.Place} where */
export const place = (where) =>
  [[where.subdivision, where.postal_code].filter(Boolean).join(" "), where.country].filter(Boolean).join(", ");

/** `fewest_shipments` as `Fewest shipments`. @param {string} name */
export const words = (name) => name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");

/** The end of an id, as its start is a time that many share. @param {string} id */
export const shortId = (id) => id.slice(-8);

/** A key's name, without the id that follows it. @param {string} actor */
export const actorName = (actor) => actor.replace(/ \([0-9a-f-]+\)$/, "");

/** The items of a list that was typed with commas. @param {string | undefined} text */
export const commaList = (text = "") =>
  text
    .split(/[,\n]/)
    .map((item) => item.trim())
    .filter(Boolean);

const MAX_NAMED = 8;

/** The first few of a list, and how many more there are. @param {string[]} names @param {string} between */
export const abridge = (names, between) =>
  names.slice(0, MAX_NAMED).join(between) +
  (names.length > MAX_NAMED ? ` and ${number(names.length - MAX_NAMED)} more` : "");
