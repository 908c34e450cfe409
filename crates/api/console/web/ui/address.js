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
  return {
    fields: [
      fieldRow(field("Country", code), field("Postal code", postalCode), field("State or province", state)),
      folded(
        "Coordinates",
        fieldRow(field("Latitude", north), field("Longitude", east, "West is negative.")),
        lat != null,
      ),
    ],
    /** @returns {Api.Address} */
    read: () => ({
      country: code.value.toUpperCase(),
      postal_code: textOf(postalCode),
      subdivision: textOf(state),
      lat: numberOf(north),
      lon: numberOf(east),
    }),
  };
}
