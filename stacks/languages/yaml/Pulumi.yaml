name: plimsoll-languages
description: One stack, here in YAML
runtime: yaml
resources:
  identity:
    type: plimsoll:TrustDomain
    properties:
      domain: prod.example.com
  h100:
    type: plimsoll:GpuClass
    properties:
      vendor: nvidia
      products: [H100]
  treasury:
    type: plimsoll:RegulatedNamespace
    properties:
      owner: treasury-engineering
      businessService: liquidity
      criticality: important
      dataClassification: confidential
      quota: { pods: 12 }
  rates:
    type: plimsoll:HardenedWorkload
    properties:
      namespace: ${treasury.name}
      container:
        image: registry.example.com/rates:1
        resources: { requests: { cpu: 100m, memory: 64Mi } }
        ports: [{ name: http, port: 8080 }]
        env: { SIGNER: "${identity.signerName}" }
        secretEnv: { PASSWORD: an-example }
      trustDomain: ${identity.domain}
      callers: [{ workload: desk, namespace: trading }]
outputs:
  host: ${rates.host}
