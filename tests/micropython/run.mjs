// Reads {files, steps} as JSON, puts the files on MicroPython's disk and runs each step.
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { loadMicroPython } from "@micropython/micropython-webassembly-pyscript/micropython.mjs";

const { files, steps } = JSON.parse(readFileSync(0, "utf8"));
// 384 words are the 1,536 bytes of CircuitPython 9's Python stack. 48 more hold the test's frames.
const micropython = await loadMicroPython({ pystack: 384 + 48, heapsize: 8 << 20 });
for (const [path, text] of Object.entries(files)) {
  micropython.FS.mkdirTree(dirname(`/${path}`));
  micropython.FS.writeFile(`/${path}`, text);
}
try {
  for (const step of steps) micropython.runPython(step);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
