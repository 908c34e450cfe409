import { borrowKey, resume, takeKeyFromLink } from "./core/session.js";
import { shell } from "./shell.js";
import { signInPage } from "./sign-in.js";
import { region } from "./ui/region.js";

takeKeyFromLink();
addEventListener("hashchange", () => takeKeyFromLink() && location.reload());
await borrowKey();
document.body.replaceChildren(region(async () => ((await resume()) ? shell() : signInPage())));
