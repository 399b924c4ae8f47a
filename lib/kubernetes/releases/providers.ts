/** The domains under which each provider names its annotations, labels, API groups, drivers and registries. */
const DOMAINS: Readonly<Record<string, string>> = {
  AWS: "amazonaws\\.com|aws\\.com|(?<=\\.)aws|^alb\\.ingress\\.kubernetes\\.io|eksctl\\.io",
  Azure: "azure\\.com|azure\\.workload\\.identity|azurecr\\.io|^appgw\\.ingress\\.kubernetes\\.io",
  "Google Cloud": "google\\.com|googleapis\\.com|gke\\.io|gcr\\.io|pkg\\.dev",
  "Alibaba Cloud": "alibabacloud\\.com|aliyun(?:cs)?\\.com",
  DigitalOcean: "digitalocean\\.com",
  Hetzner: "hetzner\\.cloud",
  "IBM Cloud": "ibm-cloud\\.kubernetes\\.io|bluemix\\.net|icr\\.io|ibm\\.io",
  OpenShift: "openshift\\.io",
  OpenStack: "openstack\\.org",
  "Oracle Cloud": "oraclecloud\\.com|ocir\\.io",
  OVHcloud: "ovhcloud\\.com|ovh\\.net",
  Scaleway: "scaleway\\.com|scw\\.cloud",
  VMware: "vmware\\.com",
};

/** Older names are under kubernetes.io, and start with one of these prefixes. */
const PREFIXES: Readonly<Record<string, string>> = {
  aws: "AWS",
  azure: "Azure",
  gce: "Google Cloud",
  alibaba: "Alibaba Cloud",
  alicloud: "Alibaba Cloud",
  do: "DigitalOcean",
  ibm: "IBM Cloud",
  openstack: "OpenStack",
  oci: "Oracle Cloud",
  ovh: "OVHcloud",
  scw: "Scaleway",
  vsphere: "VMware",
};

const PATTERNS = Object.entries(DOMAINS).map(([provider, end]) => ({
  provider,
  end: new RegExp(`(?:^|\\.)(?:${end})$`),
}));

/** The cloud provider that owns a domain, or a key such as "eks.amazonaws.com/role-arn". */
export function providerOf(name: string): string | undefined {
  const [domain = "", rest = ""] = name.split("/");
  const prefix = /(?:^|\.)kubernetes\.io$/.test(domain) ? /^([a-z]+)-/.exec(rest)?.[1] : undefined;
  const byPrefix = Object.entries(PREFIXES).find(([known]) => known === prefix)?.[1];
  return PATTERNS.find(({ end }) => end.test(domain))?.provider ?? byPrefix;
}
