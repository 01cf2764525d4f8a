// Writes the JSON Schemas that `yamlValidation` contributes, from the zod schemas.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { jsonSchemas } from '../src/core/profiles/json-schemas.ts';

const folder = join(import.meta.dirname, '..', 'media', 'schemas');
mkdirSync(folder, { recursive: true });
for (const [kind, schema] of Object.entries(jsonSchemas())) {
  writeFileSync(join(folder, `${kind}.schema.json`), JSON.stringify(schema, null, 2));
}
