// How the API server reaches a webhook, for admission and for the conversion of custom resources.
import { itemsOf } from "../../../util/raw-values";
import { isDnsSubdomain } from "../../names";
import { format, letterLabel, portNumber } from "../checks/formats";
import { exactlyOne } from "../checks/relations";
import { each, evenZero, fields, noRepeats, required } from "../checks/structure";

const url = format(
  (text) => /^https:\/\/[^/?#@\s]+(?:\/[^?#]*)?\??#?$/i.test(text),
  "a webhook's URL",
  'Write it like "https://example.com/path", with no user, query or fragment.',
);

const path = format(
  (text) => text === "/" || (text.startsWith("/") && text.slice(1).replace(/\/$/, "").split("/").every(isDnsSubdomain)),
  "a webhook's path",
  'Start it with "/", and use lower-case letters, digits, hyphens and dots in each part.',
);

export const clientConfig = fields(
  {
    url: evenZero(url),
    service: fields({ name: required(), namespace: required(), path, port: evenZero(portNumber) }),
  },
  exactlyOne("url", "service"),
);

export const reviewVersions = each(letterLabel, noRepeats, (list, run) => {
  const versions = itemsOf(list);
  if (versions.length > 0 && versions.every((one) => typeof one === "string" && one !== "v1" && one !== "v1beta1"))
    run.fail([], "The API server knows none of these versions.", "Add v1.");
});
