import pulumi
import pulumi_plimsoll as plimsoll

trust = plimsoll.TrustDomain("identity", domain="prod.example.com")
plimsoll.GpuClass("h100", vendor=plimsoll.GpuVendor.NVIDIA, products=["H100"])

treasury = plimsoll.RegulatedNamespace(
    "treasury",
    owner="treasury-engineering",
    business_service="liquidity",
    criticality=plimsoll.Criticality.IMPORTANT,
    data_classification=plimsoll.DataClassification.CONFIDENTIAL,
    quota=plimsoll.QuotaArgs(pods=12),
)

rates = plimsoll.HardenedWorkload(
    "rates",
    namespace=treasury.name,
    container={
        "image": "registry.example.com/rates:1",
        "resources": {"requests": {"cpu": "100m", "memory": "64Mi"}},
        "ports": [{"name": "http", "port": 8080}],
        "env": {"SIGNER": trust.signer_name},
        "secret_env": {"PASSWORD": "an-example"},
    },
    trust_domain=trust.domain,
    callers=[{"workload": "desk", "namespace": "trading"}],
)

pulumi.export("host", rates.host)
