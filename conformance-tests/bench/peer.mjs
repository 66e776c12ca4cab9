// Times the peer: each line in is {tool, args}, and each line out is {ms, text, structured, failed}.
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const { CuaDriver } = await import(pathToFileURL(`${process.argv[2]}/node_modules/@trycua/cua-driver/dist/index.js`));
const driver = CuaDriver.create(undefined);
for await (const line of createInterface({ input: process.stdin })) {
  const { tool, args } = JSON.parse(line);
  const start = performance.now();
  const result = await driver.callTool(tool, JSON.stringify(args));
  const ms = performance.now() - start;
  console.log(JSON.stringify({ ms, text: result.text, structured: JSON.parse(result.structuredJson ?? "null"), failed: result.isError }));
}
process.exit(0);
