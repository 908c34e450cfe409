import { get } from "../core/api.js";
import { isSame } from "../core/change.js";
import { inPlainWords } from "../core/problems.js";
import { countryInput, field, fieldRow, folded, input, numberInput, numberOf, textOf } from "./fields.js";

/** @param {Partial<Record<keyof Api.Address, string | number | null>>} address */
export function addressFields({ country, postal_code, subdivision, lat, lon }) {
  const [code, postalCode, state] = [
    countryInput(country?.toString(), { required: true }),
    input(postal_code),
    input(subdivision),
  ];
  const degrees = (/** @type {number} */ most) => ({ min: -most, max: most, step: "any" });
  const [north, east] = [numberInput(lat, degrees(90)), numberInput(lon, degrees(180))];
  /** @returns {Api.Address} */
  const read = () => ({
    country: code.value.toUpperCase(),
    postal_code: textOf(postalCode),
    subdivision: textOf(state),
    lat: numberOf(north),
    lon: numberOf(east),
  });
  const before = read();
  return {
    fields: [
      fieldRow(field("Country", code), field("Postal code", postalCode), field("State or province", state)),
      folded(
        "Coordinates",
        fieldRow(field("Latitude", north), field("Longitude", east, "West is negative.")),
        lat != null,
      ),
    ],
    read,
    /** An address that was saved with its doubts does not stand in the way of other edits. */
    newDoubts: async () => (isSame(before, read()) ? [] : doubtsOf(await get("/v1/places", read()))),
  };
}

/** @param {Api.FoundPlace} place */
export const doubtsOf = ({ warnings }) => warnings.map((warning) => inPlainWords(warning.detail));
