// Prints each look that a JSON Schema refuses, with its first fault.
// Arguments: the folder of node_modules, the schema, and the looks.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

const [folder, schema, ...looks] = process.argv.slice(2);
const Ajv = createRequire(`${folder}/`)('ajv');
const read = (path) => JSON.parse(readFileSync(path, 'utf8'));
const accepts = new Ajv({ allowUnionTypes: true }).compile(read(schema));
for (const look of looks.filter((path) => !accepts(read(path)))) {
  accepts(read(look));
  console.log(`${look}: ${accepts.errors[0].instancePath} ${accepts.errors[0].message}`);
}
console.log(`${looks.length} checked`);
