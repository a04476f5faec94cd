import { copyLink, openAddress } from "./address.js";
import { onClick } from "./dom.js";
import "./keys.js";
import "./panels/curve.js";
import "./panels/data.js";
import "./panels/hint.js";
import "./panels/learner.js";
import "./panels/line.js";
import "./panels/problem.js";
import "./panels/step.js";
import "./panels/tools.js";
import "./panels/transport.js";
import "./plot/gestures.js";

onClick({ "copy-link": copyLink });
openAddress();
