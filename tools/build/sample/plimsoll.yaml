profile: regulated
exceptions:
  - rule: image-digest
    scope: { namespace: shop, name: report }
    owner: platform
    reason: The sample has an exception, so that the code cache holds the code that matches one.
    expires: 2027-06-30
