// Under emulation, a single pod can take minutes to start.
jest.setTimeout(900_000);
