// Saves a picture of every page of the demo, at both sizes and in both themes: `npm run screenshots -- FOLDER`.

import { LAPTOP, PHONE, launch, settled } from "../tests/browser.js";
import { serve } from "../tests/server.js";
import { tour } from "../tests/tour.js";

const [folder] = process.argv.slice(2);
if (!folder) throw new Error("name the folder to save them in");

const [server, browser] = await Promise.all([serve("--demo"), launch()]);
try {
  const pages = await tour(server);
  for (const [size, viewport] of Object.entries({ laptop: LAPTOP, phone: PHONE })) {
    for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
      const page = await browser.newPage({ viewport, colorScheme, locale: "en-US" });
      await page.goto(server.link);
      for (const [name, route] of Object.entries(pages)) {
        await settled(page);
        await page.goto(`${server.url}/#/${route}`);
        await settled(page);
        await page.screenshot({ path: `${folder}/${size}-${colorScheme}-${name}.png` });
      }
      await page.close();
    }
  }
} finally {
  await Promise.all([browser.close(), server.stop()]);
}
