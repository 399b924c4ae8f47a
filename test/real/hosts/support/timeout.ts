// Under emulation, one `pulumi up` that reboots and upgrades several hosts takes many minutes.
jest.setTimeout(3_600_000);
