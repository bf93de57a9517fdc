// Reporting a game or a name to the operator.

import { openDialog, refusal, tell } from "../state/app.js";
import { link } from "../state/router.js";
import { bind, button, row } from "./controls.js";
import { h } from "./dom.js";
import { t } from "./i18n.js";

/** @param {{game: string} | {name: string}} subject */
function askForReason(subject) {
  openDialog({
    title: t("Report to the operator"),
    action: t("Send"),
    fields: {},
    body: (fields) => [
      row([t("What is wrong?"), h("input", { required: true, maxlength: 200, ...bind(fields, "text") })]),
      "game" in subject && h("p", { class: "detail" }, t("The operator also gets the last lines of this game's chat.")),
    ],
    async submit({ text }) {
      const reply = await link().request({ type: "report", ...subject, text });
      if (reply?.type === "ok") tell(t("Your report has gone to the operator."));
      return refusal(reply);
    },
  });
}

/** @param {{game: string} | {name: string}} subject */
export const reportButton = (subject) => button(t("Report"), () => askForReason(subject), "plain");
