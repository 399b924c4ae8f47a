runtime:
  name: nodejs
  options:
    # The pack is compiled, and starts seconds sooner without ts-node.
    typescript: false
description: Blocks what the target Kubernetes version would break
