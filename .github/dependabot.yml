version: 2
updates:
  - package-ecosystem: npm
    directory: /
    schedule: { interval: weekly }
    # A malicious release is usually withdrawn within days. Security updates do not wait.
    cooldown: { default-days: 7 }
    # Users get the range in package.json, so it is raised only if it excludes the new version.
    versioning-strategy: increase-if-necessary
    groups:
      minor:
        update-types: [minor, patch]
        exclude-patterns: ["@pulumi/*"]
    ignore:
      # Later versions need a newer Node.js than `engines` promises.
      - dependency-name: "@pulumi/pulumi"
        versions: [">3.248"]
      - dependency-name: "@types/node"
        update-types: ["version-update:semver-major"]

  - package-ecosystem: github-actions
    directories: [/, /.github/actions/*]
    schedule: { interval: weekly }
    cooldown: { default-days: 7 }
    groups:
      actions:
        patterns: ["*"]
