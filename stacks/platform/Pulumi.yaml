name: plimsoll-platform
description: "What a platform team runs for everyone: nodes, identity, GPU classes and the teams' namespaces"
runtime: nodejs
# Without this, Pulumi would run the `main` of the nearest package.json, which is the library.
main: index.ts
