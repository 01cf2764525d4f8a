import * as z from 'zod';
import { directiveSchema } from './directives.ts';
import { profileFileSchema } from './profile.ts';

/** The JSON Schema of each kind of file. `npm run schemas` writes them to media/schemas. */
export function jsonSchemas(): Record<'profile' | 'directive', object> {
  const convert = (schema: z.ZodType, title: string): object =>
    z.toJSONSchema(schema.meta({ title }), { target: 'draft-7', io: 'input' });
  return {
    profile: convert(profileFileSchema, 'Agent profile'),
    directive: convert(directiveSchema, 'Directive'),
  };
}
