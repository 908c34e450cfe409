// One process, so that the tests share a server and a browser.

import "./admin.js";
import "./everyone.js";
import "./planning.js";
import "./seller.js";
