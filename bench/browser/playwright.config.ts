import base from "../../playwright.config";

export default { ...base, testDir: ".", timeout: 0, outputDir: "../../build/test-results" };
