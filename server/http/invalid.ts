// Why a request does not fit its route's schema, in words for whoever typed the address.
import type { FastifySchemaValidationError } from 'fastify';
import { withCommas } from '../../data/model/words.js';

const TYPES: Record<string, string> = {
  integer: 'a whole number',
  boolean: 'true or false',
  string: 'text, given once',
  object: 'a JSON object',
};

interface Params {
  type?: string;
  limit?: number;
  allowedValues?: string[];
  missingProperty?: string;
  additionalProperty?: string;
}

function demandOf({ keyword, params }: FastifySchemaValidationError): string | undefined {
  const { type = '', limit = 0, allowedValues = [] } = params as Params;
  return {
    type: TYPES[type] && `be ${TYPES[type]}`,
    enum: allowedValues.length > 1 ? `be one of: ${allowedValues.join(', ')}` : `be ${allowedValues.join()}`,
    minimum: `be at least ${withCommas(limit)}`,
    maximum: `be at most ${withCommas(limit)}`,
    minLength: 'not be empty',
    maxLength: `have at most ${withCommas(limit)} characters`,
    maxItems: `be given at most ${withCommas(limit)} times`,
  }[keyword];
}

/** Several errors are those of one value's alternatives. */
export function invalid(errors: FastifySchemaValidationError[]): Error {
  const { missingProperty, additionalProperty } = (errors[0]?.params ?? {}) as Params;
  if (missingProperty) return new Error(`“${missingProperty}” is missing.`);
  if (additionalProperty) return new Error(`There is no setting called “${additionalProperty}” here.`);
  const name = errors[0]?.instancePath.split('/')[1];
  const demands = errors.flatMap((error) => demandOf(error) ?? []).join(', or ');
  return new Error(`${name ? `“${name}”` : 'The request'} ${demands ? `must ${demands}` : 'cannot have that value'}.`);
}
