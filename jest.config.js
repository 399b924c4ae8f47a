const shared = {
  // These libraries are ES modules, which Jest cannot require on Node.js 20.
  transform: {
    "\\.ts$|/node_modules/.+\\.m?js$": ["@swc/jest", { jsc: { target: "es2023", parser: { syntax: "typescript" } } }],
  },
  transformIgnorePatterns: ["/node_modules/(?!@peculiar/|asn1js/|@marcbachmann/|s3mini/|p-map/)"],
  modulePathIgnorePatterns: ["<rootDir>/dist", "<rootDir>/.plimsoll"],
};

const harness = ["<rootDir>/test/support/matchers.ts", "<rootDir>/test/support/after-each.ts"];

module.exports = {
  testTimeout: 30_000,
  coverageProvider: "v8",
  // Every source file, so that one that no test loads counts as not covered.
  collectCoverageFrom: ["**/*.ts", "!**/*.d.ts", "!{dist,stacks,test,tools}/**"],
  coverageDirectory: ".plimsoll/coverage",
  coverageReporters: ["lcov", "text-summary", ["text-summary", { file: "summary.txt" }]],
  projects: [
    {
      ...shared,
      displayName: "unit",
      testMatch: ["<rootDir>/test/{unit,golden}/**/*.test.ts"],
      globalSetup: "<rootDir>/test/unit/support/global-setup.ts",
    },
    ...[
      ["e2e", "test/e2e", "test/support"],
      ["languages", "test/real/languages", "test/real/languages/support"],
    ].map(([suite, folder, support]) => ({
      ...shared,
      displayName: suite,
      testMatch: [`<rootDir>/${folder}/**/*.test.ts`],
      globalSetup: "<rootDir>/test/support/global-setup.ts",
      globalTeardown: "<rootDir>/test/support/global-teardown.ts",
      setupFilesAfterEnv: [`<rootDir>/${support}/timeout.ts`, ...harness],
    })),
    { ...shared, displayName: "logs", testMatch: ["<rootDir>/test/real/logs/**/*.test.ts"] },
    ...["nodes", "hosts", "ai"].map((suite) => ({
      ...shared,
      displayName: suite,
      testMatch: [`<rootDir>/test/real/${suite}/**/*.test.ts`],
      globalSetup: "<rootDir>/test/real/nodes/support/global-setup.ts",
      setupFilesAfterEnv: [`<rootDir>/test/real/${suite}/support/timeout.ts`, ...harness],
    })),
  ],
};
