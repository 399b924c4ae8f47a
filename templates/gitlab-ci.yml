# Previews a Pulumi stack under Plimsoll's policy pack, and fails on a finding that blocks. Paste it into
# .gitlab-ci.yml, and give Pulumi its backend and the cluster's credentials as masked CI/CD variables.
plimsoll:
  image:
    name: pulumi/pulumi-nodejs:3.248.0
    entrypoint: [""]
  variables:
    PLIMSOLL_STACK: production
    PLIMSOLL_PROJECT: .
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  before_script:
    - npm ci --prefix "$PLIMSOLL_PROJECT"
  script:
    - >-
      "$PLIMSOLL_PROJECT/node_modules/.bin/plimsoll" preview --stack="$PLIMSOLL_STACK" --cwd="$PLIMSOLL_PROJECT"
      --sarif=plimsoll-report/findings.sarif --summary=plimsoll-report/summary.md
  artifacts:
    when: always
    expose_as: Plimsoll
    paths: [plimsoll-report/]
