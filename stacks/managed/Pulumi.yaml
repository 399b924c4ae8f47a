name: plimsoll-managed
description: The components on a cluster whose nodes and control plane a cloud runs
runtime: nodejs
# Without this, Pulumi would run the `main` of the nearest package.json, which is the library.
main: index.ts
