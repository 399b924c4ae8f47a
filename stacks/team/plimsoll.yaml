target: "1.37"
# The platform stack runs it, where this stack's preview cannot see it.
signers: [prod.example.com/spiffe]
