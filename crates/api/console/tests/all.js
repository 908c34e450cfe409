// One process, so that the tests share a server and a browser.

import "./access.js";
import "./everyone.js";
import "./files.js";
import "./network.js";
import "./operators.js";
import "./planning.js";
import "./steadiness.js";
import "./stock.js";
import "./support.js";
import "./trouble.js";
import "./warehouse.js";
import "./wording.js";
