import { field, input, numberInput, textOf } from "./fields.js";
import { editableRows } from "./rows.js";
import { skuInput } from "./suggestions.js";

/**
 * SKUs with their units. Whatever else a line has is kept.
 * @template {{ sku: string, quantity: number, seller?: string | null }} Line
 * @param {Line[]} items @param {{ noun?: string, hasSellers?: boolean }} options
 */
export function lineRows(items, { noun = "line", hasSellers = false } = {}) {
  const blank = /** @type {Line} */ ({ sku: "", quantity: 1 });
  const rows = editableRows({ noun, items, blank }, (line) => {
    const [sku, quantity] = [
      skuInput(line.sku, { required: true }),
      numberInput(line.quantity, { min: 1, required: true }),
    ];
    const seller = input(line.seller, { placeholder: "The platform" });
    return {
      fields: [field("SKU", sku), field("Units", quantity), hasSellers && field("Seller", seller)],
      read: () => ({ ...line, sku: sku.value.trim(), quantity: quantity.valueAsNumber, seller: textOf(seller) }),
    };
  });
  rows.classList.add("cart");
  rows.classList.toggle("with-sellers", hasSellers);
  return rows;
}
