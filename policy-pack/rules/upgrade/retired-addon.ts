import { AddOnRecogniser } from "../../../lib/kubernetes/add-ons/recogniser";
import { imageNameIn } from "../../../lib/kubernetes/image-reference";
import type { Problem, Rule } from "../../engine/rule";

const INGRESS_NGINX: Problem = {
  severity: "practice",
  message:
    "ingress-nginx was retired in March 2026. It gets no security fixes, and is not tested on later Kubernetes releases.",
  fix: "Move to a Gateway API implementation or a maintained Ingress controller.",
};

const KUBE_DNS: Problem = {
  severity: "practice",
  message: "kube-dns is retired, and no builds are expected after 1.40.",
  fix: "Move to CoreDNS. Its Service keeps the name kube-dns.",
};

const RETIRED = new Map([
  ["ingress-nginx", INGRESS_NGINX],
  ["kube-dns", KUBE_DNS],
]);

export const retiredAddon: Rule = {
  id: "retired-addon",
  docs: {
    summary: "The cluster runs no add-on that its makers have retired.",
    why:
      "ingress-nginx and kube-dns still run, but no longer follow Kubernetes or get security fixes. They are known by " +
      "their images, also under a distribution's name, and ingress-nginx also by its IngressClass. The Ingress API, F5's NGINX controller, CoreDNS's " +
      "Service named kube-dns and NodeLocal DNSCache are all maintained, and are not reported. Good practice.",
    fix: "Replace ingress-nginx with a Gateway API implementation or another Ingress controller, and kube-dns with CoreDNS.",
    dora: "Art. 8(7) and 9(4)(f); RTS Art. 4(2)(b) and 10(4)",
  },
  create: ({ addOns }, context) => ({
    container(container) {
      const image = container.get("image");
      const addOn = AddOnRecogniser.of(addOns).inImage(imageNameIn(image) ?? "");
      if (addOn) context.report(image, RETIRED.get(addOn.name));
    },
    object({ root, group, kind }) {
      if (kind !== "IngressClass" || group !== "networking.k8s.io") return;
      const controller = root.get("spec", "controller");
      if (controller.text() === "k8s.io/ingress-nginx") context.report(controller, INGRESS_NGINX);
    },
  }),
};
