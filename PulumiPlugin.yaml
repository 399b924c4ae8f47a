runtime:
  name: nodejs
  options:
    # `npm install` has compiled it.
    typescript: false
