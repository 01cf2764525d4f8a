import * as z from 'zod';
import { directiveSchema } from './directives.ts';
import { DIRECTIVE_SUFFIX, PROFILE_SUFFIX } from './folders.ts';
import { profileFileSchema } from './profile.ts';

/** The JSON Schema of each kind of file, with the file names that it is for. */
export function jsonSchemas(): Record<'profile' | 'directive', { suffix: string; schema: object }> {
  const convert = (schema: z.ZodType, title: string): object =>
    z.toJSONSchema(schema.meta({ title }), { target: 'draft-7', io: 'input' });
  return {
    profile: { suffix: PROFILE_SUFFIX, schema: convert(profileFileSchema, 'Agent profile') },
    directive: { suffix: DIRECTIVE_SUFFIX, schema: convert(directiveSchema, 'Directive') },
  };
}
