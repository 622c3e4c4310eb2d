import { GraphQLError, type GraphQLScalarTypeConfig, Kind, print, type ValueNode } from 'graphql';
import { parseIsoDate } from '../corpus/date.ts';
import { quote } from '../corpus/text.ts';

export type ScalarCodec = Pick<GraphQLScalarTypeConfig<unknown, unknown>, 'parseValue' | 'parseLiteral'>;

/** A scalar that is written as a string or, as years and numeric keys often are, a whole number. */
function textual<T>(expected: string, read: (text: string) => T | undefined): ScalarCodec {
  const parse = (text: string | undefined, shown: string): T => {
    const value = text === undefined ? undefined : read(text);
    if (value === undefined) throw new GraphQLError(`${quote(shown)} is not ${expected}.`);
    return value;
  };
  return {
    parseValue: (value: unknown): T =>
      typeof value === 'string' || Number.isInteger(value)
        ? parse(`${value}`, `${value}`)
        : parse(undefined, JSON.stringify(value)),
    parseLiteral: (node: ValueNode): T =>
      node.kind === Kind.STRING || node.kind === Kind.INT
        ? parse(node.value, node.value)
        : parse(undefined, print(node)),
  };
}

export const SCALARS: Record<string, ScalarCodec> = {
  Date: textual('a date such as 1985, 1985-03 or 1985-03-02', (text) => parseIsoDate(text.trim())),
  ItemRef: textual("an item's name", (text) => text),
};
