name: plimsoll-team
description: A product team's workloads, on what the platform stack gives it
runtime: nodejs
# Without this, Pulumi would run the `main` of the nearest package.json, which is the library.
main: index.ts
