import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["site/check/*.test.ts"],
    // The times that the tests print should not include another test.
    fileParallelism: false,
    testTimeout: 240_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 60_000 } },
  },
});
