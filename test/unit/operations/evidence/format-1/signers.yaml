signers:
  - name: Platform engineer
    roles:
      - requester
      - approver
    key: |
      -----BEGIN PUBLIC KEY-----
      MFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAEFcNkyk/PU2UyAHCcvkD2ARLaPkMH
      KcMQHPX2YHSJf9SSf7seG4p4mKECaapx51eUDtNznElYnwz/yp7gpJm3fA==
      -----END PUBLIC KEY-----
  - name: Change manager
    roles:
      - approver
    key: |
      -----BEGIN PUBLIC KEY-----
      MFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAEq4Wb67CVtxJQDeXS49QLiYsvu7J3
      CUIEbUxRgOo027GLw7kfHet8xWo3a09DEVcSfdw/xyJZSR2Ctdtg6BRZQQ==
      -----END PUBLIC KEY-----
  - name: Pipeline
    roles:
      - operator
    key: |
      -----BEGIN PUBLIC KEY-----
      MFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAE0JQKaNzYuGiU6e1RNrHXZhGohqKb
      2+xDsXHhcPDdHJV9kf7hBcjNytQ/bBJHNKLqfV2rZYWRBn6FoIq7YSeobg==
      -----END PUBLIC KEY-----
