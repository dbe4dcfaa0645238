// Prints each error that Khronos' validator finds in the files named, and exits with 1 if there is one.
import { readFileSync } from "node:fs";
import { validateBytes } from "gltf-validator";

for (const path of process.argv.slice(2)) {
	const { issues } = await validateBytes(new Uint8Array(readFileSync(path)), { maxIssues: 0 });
	for (const { pointer, message } of issues.messages.filter(({ severity }) => severity === 0)) {
		console.log(`${path} ${pointer}: ${message}`);
		process.exitCode = 1;
	}
}
