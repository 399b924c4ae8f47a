// A test may install the plugin's dependencies, and compile Pulumi's Go SDK.
jest.setTimeout(15 * 60_000);
