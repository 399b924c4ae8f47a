// Jest has no timeout for each project. Real deployments on two busy cores need minutes.
jest.setTimeout(300_000);
