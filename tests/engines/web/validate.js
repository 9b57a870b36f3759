// Prints the errors that Khronos's validator finds. Arguments: the folder of node_modules, and a glTF file.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

const [folder, file] = process.argv.slice(2);
const validator = createRequire(`${folder}/`)('gltf-validator');
const report = await validator.validateBytes(new Uint8Array(readFileSync(file)), { maxIssues: 0 });
const errors = report.issues.messages.filter((message) => message.severity === 0);
console.log(JSON.stringify([...new Set(errors.map((error) => error.code))]));
