import { z } from 'zod';
import { formatCount, listText } from '../../format.js';

type Node = z.core.JSONSchema.JSONSchema;

function branchesOf(node: Node | Node[] | boolean | undefined): Node[] {
  if (typeof node !== 'object' || Array.isArray(node)) return [];
  return (node.anyOf ?? node.oneOf)?.flatMap(branchesOf) ?? [node];
}

function childOf(node: Node, key: PropertyKey): Node[] {
  if (typeof key === 'number') return branchesOf(node.items as Node);
  return branchesOf(node.properties?.[String(key)] ?? node.additionalProperties);
}

function nodesAt(schema: z.ZodType, path: readonly PropertyKey[]): Node[] {
  const root = z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });
  return path.reduce((nodes, key) => nodes.flatMap((node) => childOf(node, key)), branchesOf(root));
}

function rangeOf({ minimum, maximum, exclusiveMinimum }: Node): string {
  const shown = (bound: number): string => (Number.isInteger(bound) ? formatCount(bound) : String(bound));
  const low = minimum === Number.MIN_SAFE_INTEGER ? undefined : minimum;
  const high = maximum === Number.MAX_SAFE_INTEGER ? '2^53 - 1' : maximum === undefined ? '' : shown(maximum);
  if (typeof exclusiveMinimum === 'number') return ` above ${exclusiveMinimum}${high && `, up to ${high}`}`;
  if (low === undefined) return high && ` up to ${high}`;
  return ` from ${shown(low)} ${high ? `to ${high}` : 'up'}`;
}

function lengthOf(min: number | undefined, max: number | undefined, unit: string): string {
  if (max !== undefined) return ` of ${min ?? 0} to ${formatCount(max)} ${unit}`;
  return min ? ` of ${min} or more ${unit}` : '';
}

function describe(node: Node): string[] {
  const choices = node.enum ?? (node.const === undefined ? undefined : [node.const]);
  if (choices) return choices.map((choice) => JSON.stringify(choice));
  switch (node.type) {
    case 'integer':
      return [`a whole number${rangeOf(node)}`];
    case 'number':
      return [`a number${rangeOf(node)}`];
    case 'boolean':
      return ['true', 'false'];
    case 'string':
      if (node.pattern) return [`text that matches /${node.pattern}/`];
      return [`text${lengthOf(node.minLength, node.maxLength, 'characters')}`];
    case 'array':
      return [`a list${lengthOf(node.minItems, node.maxItems, 'items')}`];
    case 'object':
      return [node.required?.length ? `an object with ${node.required.join(' and ')}` : 'an object'];
    default:
      return [];
  }
}

/** What `schema` allows at `path`, in words: `"tree" or "rpn"`. Empty where that cannot be told. */
export function allowedAt(schema: z.ZodType, path: readonly PropertyKey[]): string {
  const forms = [...new Set(nodesAt(schema, path).flatMap(describe))];
  return listText(forms, 'or');
}

/** The keys that `schema` knows in the object at `path`. */
export function keysAt(schema: z.ZodType, path: readonly PropertyKey[]): string[] {
  return [...new Set(nodesAt(schema, path).flatMap((node) => Object.keys(node.properties ?? {})))];
}
