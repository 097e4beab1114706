// Runs the `main` of a WebAssembly module. It gets no imports, so one that needs anything of JavaScript fails.
import { readFileSync } from "node:fs";

// Ten frames would show only the workings of the panic.
Error.stackTraceLimit = 30;
const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]), {});
process.exitCode = instance.exports.main(0, 0);
