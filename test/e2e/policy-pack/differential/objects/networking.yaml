apiVersion: v1
kind: Service
metadata: { name: api, labels: { app: api } }
spec:
  type: LoadBalancer
  selector: { app: api }
  externalTrafficPolicy: Local
  internalTrafficPolicy: Cluster
  loadBalancerClass: example.com/internal
  loadBalancerSourceRanges: [192.0.2.0/24]
  sessionAffinity: ClientIP
  sessionAffinityConfig: { clientIP: { timeoutSeconds: 600 } }
  ipFamilyPolicy: SingleStack
  ipFamilies: [IPv4]
  ports:
    - { name: http, port: 80, targetPort: http, protocol: TCP, appProtocol: http, nodePort: 31080 }
    - { name: grpc, port: 9090, targetPort: 9090 }
---
apiVersion: v1
kind: Service
metadata: { name: db }
spec: { clusterIP: None, publishNotReadyAddresses: true, selector: { app: db }, ports: [{ port: 5432 }] }
---
apiVersion: v1
kind: Service
metadata: { name: ledger }
spec: { type: ExternalName, externalName: ledger.example.com }
---
apiVersion: v1
kind: Endpoints
metadata: { name: mainframe }
subsets: [{ addresses: [{ ip: 192.0.2.20, hostname: one }], ports: [{ name: mq, port: 1414, protocol: TCP }] }]
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: { name: mainframe-1, labels: { kubernetes.io/service-name: mainframe } }
addressType: IPv4
ports: [{ name: mq, port: 1414, protocol: TCP }]
endpoints:
  - { addresses: [192.0.2.20], hostname: one, nodeName: node-1, hints: { forZones: [{ name: zone-a }] } }
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: { name: shop, annotations: { cert-manager.io/cluster-issuer: internal } }
spec:
  ingressClassName: edge
  defaultBackend: { resource: { apiGroup: example.com, kind: Bucket, name: errors } }
  tls: [{ hosts: [shop.example.com, "*.shop.example.com"], secretName: shop-tls }]
  rules:
    - host: shop.example.com
      http:
        paths:
          - { path: /api, pathType: Prefix, backend: { service: { name: api, port: { number: 80 } } } }
          - { path: /, pathType: ImplementationSpecific, backend: { service: { name: web, port: { name: http } } } }
---
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: { name: edge }
spec:
  controller: example.com/ingress-controller
  parameters: { apiGroup: example.com, kind: Settings, name: edge, scope: Namespace, namespace: edge }
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: { name: api }
spec:
  podSelector: { matchLabels: { app: api } }
  policyTypes: [Ingress, Egress]
  ingress:
    - from: [{ namespaceSelector: { matchExpressions: [{ key: team, operator: Exists }] }, podSelector: {} }]
      ports: [{ port: http }]
  egress:
    - to: [{ ipBlock: { cidr: 10.0.0.0/8, except: [10.1.0.0/16] } }, { ipBlock: { cidr: "2001:db8::/32" } }]
      ports: [{ protocol: UDP, port: 5000, endPort: 5100 }]
