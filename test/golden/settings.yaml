plimsoll.yaml:
  target: 37
  profile: default
  podSecurity: baseline
  cluster:
    featureGates: {}
  images:
    registries: []
    signatures: []
  signers: []
  exceptions: []
  staticPods: []
  ignore: []
  targetOfThePack: null
  baseline: plimsoll.baseline.yaml
plimsoll.yaml, images.signatures:
  - images:
      - registry.example.com
    key: awskms:///key
    transparencyLog: true
action.yml:
  stack: null
  working-directory: '.'
  upload-sarif: 'true'
templates/gitlab-ci.yml:
  image:
    name: pulumi/pulumi-nodejs:3.248.0
    entrypoint:
      - ''
  variables:
    PLIMSOLL_STACK: production
    PLIMSOLL_PROJECT: '.'
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  before_script:
    - npm ci --prefix "$PLIMSOLL_PROJECT"
  script:
    - >-
      "$PLIMSOLL_PROJECT/node_modules/.bin/plimsoll" preview
      --stack="$PLIMSOLL_STACK" --cwd="$PLIMSOLL_PROJECT"
      --sarif=plimsoll-report/findings.sarif
      --summary=plimsoll-report/summary.md
  artifacts:
    when: always
    expose_as: Plimsoll
    paths:
      - plimsoll-report/
