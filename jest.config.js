const shared = {
  // These libraries are ES modules, which Jest cannot require on Node.js 20.
  transform: {
    "\\.ts$|/node_modules/.+\\.m?js$": ["@swc/jest", { jsc: { target: "es2023", parser: { syntax: "typescript" } } }],
  },
  transformIgnorePatterns: ["/node_modules/(?!@peculiar/|asn1js/|@marcbachmann/|s3mini/|p-map/)"],
  modulePathIgnorePatterns: ["<rootDir>/dist", "<rootDir>/.plimsoll"],
};

module.exports = {
  testTimeout: 30_000,
  projects: [
    {
      ...shared,
      displayName: "unit",
      testMatch: ["<rootDir>/test/unit/**/*.test.ts"],
      globalSetup: "<rootDir>/test/unit/support/global-setup.ts",
    },
    ...["e2e", "languages"].map((suite) => ({
      ...shared,
      displayName: suite,
      testMatch: [`<rootDir>/test/${suite}/**/*.test.ts`],
      globalSetup: "<rootDir>/test/e2e/support/global-setup.ts",
      globalTeardown: "<rootDir>/test/e2e/support/global-teardown.ts",
      setupFilesAfterEnv: [`<rootDir>/test/${suite}/support/timeout.ts`, "<rootDir>/test/e2e/support/matchers.ts"],
    })),
    { ...shared, displayName: "logs", testMatch: ["<rootDir>/test/logs/**/*.test.ts"] },
    ...["nodes", "hosts", "ai"].map((suite) => ({
      ...shared,
      displayName: suite,
      testMatch: [`<rootDir>/test/${suite}/**/*.test.ts`],
      globalSetup: "<rootDir>/test/nodes/support/global-setup.ts",
      setupFilesAfterEnv: [`<rootDir>/test/${suite}/support/timeout.ts`, "<rootDir>/test/e2e/support/matchers.ts"],
    })),
  ],
};
