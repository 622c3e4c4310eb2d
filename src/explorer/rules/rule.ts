import type { RulesQuery } from '../api/types.generated.ts';
import type { Address, Changes } from '../state/address.ts';
import { labelsOf } from '../ui/format.ts';

export type Rule = NonNullable<NonNullable<RulesQuery['corpus']>['rules']>['nodes'][number];

export function ruleText({ lhs, rhs }: Pick<Rule, 'lhs' | 'rhs'>): string {
  return `${labelsOf(lhs)} → ${labelsOf(rhs)}`;
}

export function selecting({ lhs, rhs }: Rule): Changes {
  return { lhs: lhs.map(({ id }) => id), rhs: rhs.map(({ id }) => id) };
}

export function ruleKey(rule: Rule): string {
  return JSON.stringify(selecting(rule));
}

export function selectedKey(address: Address): string {
  return JSON.stringify({ lhs: address.list('lhs'), rhs: address.list('rhs') });
}
