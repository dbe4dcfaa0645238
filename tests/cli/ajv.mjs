// node ajv.mjs SCHEMA FILE... [-- SCHEMA FILE...]: prints a JSON object that gives each refused file's faults.
import { readFileSync } from "node:fs";
import Ajv from "ajv";

const read = (path) => JSON.parse(readFileSync(path, "utf8"));
const refused = {};
let validate = null;
for (const word of process.argv.slice(2)) {
	if (word === "--") validate = null;
	else if (!validate) validate = new Ajv({ strict: true, inlineRefs: false, code: { optimize: false } }).compile(read(word));
	else if (!validate(read(word))) refused[word] = validate.errors.map((error) => `${error.instancePath} ${error.message}`);
}
console.log(JSON.stringify(refused));
