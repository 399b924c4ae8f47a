import { retiredAddon } from "../../../../../policy-pack/rules/upgrade/retired-addon";
import { object, podWith } from "../../support/objects";
import { advisory, ruleTable } from "../../support/rule-table";

const IMAGE = "spec.containers[0].image";
const running = (image) => podWith({ image });
const ingressClass = (controller) => object("networking.k8s.io/v1", "IngressClass", { spec: { controller } });

ruleTable(retiredAddon, {
  passing: {
    "F5's NGINX controller": {
      given: [running("nginx/nginx-ingress:5.3.0"), ingressClass("nginx.org/ingress-controller")],
    },
    "CoreDNS behind its Service": {
      given: [running("registry.k8s.io/coredns/coredns:v1.13.1"), object("v1", "Service", {}, { name: "kube-dns" })],
    },
    "NodeLocal DNSCache": { given: running("registry.k8s.io/dns/k8s-dns-node-cache:1.26.4") },
    "an Ingress of the class nginx": {
      given: object("networking.k8s.io/v1", "Ingress", { spec: { ingressClassName: "nginx" } }),
    },
  },
  failing: {
    "ingress-nginx": {
      given: running("registry.k8s.io/ingress-nginx/controller:v1.15.1"),
      finds: advisory(IMAGE, { message: "March 2026" }),
    },
    "ingress-nginx from a mirror": {
      given: running("mirror.example.com/k8s/ingress-nginx/controller-chroot:v1.12.0"),
      finds: advisory(IMAGE),
    },
    "its IngressClass": { given: ingressClass("k8s.io/ingress-nginx"), finds: advisory("spec.controller") },
    "kube-dns": {
      given: running("registry.k8s.io/dns/k8s-dns-kube-dns:1.26.4"),
      finds: advisory(IMAGE, { fix: "CoreDNS" }),
    },
  },
});
