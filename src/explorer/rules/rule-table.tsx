import type { ReactNode } from 'react';
import { useAddress } from '../state/address.ts';
import { figure, labelsOf, percent } from '../ui/format.ts';
import { Link } from '../ui/link.tsx';
import { type Rule, ruleKey, selectedKey, selecting } from './rule.ts';

export const ORDERS = {
  LIFT: { title: 'Lift', cell: ({ metrics }: Rule): string => figure(metrics.lift) },
  CONFIDENCE: { title: 'Confidence', cell: ({ metrics }: Rule): string => percent(metrics.confidence) },
  SUPPORT: { title: 'Support', cell: ({ metrics }: Rule): string => percent(metrics.support) },
  LEVERAGE: { title: 'Leverage', cell: ({ metrics }: Rule): string => figure(metrics.leverage) },
};

/** The server sorts, so that the first row is the best of all rules and not only of those that were fetched. */
export function RuleTable({ rules }: { rules: readonly Rule[] }): ReactNode {
  const address = useAddress();
  const [order, selected] = [address.choice('order', ORDERS), selectedKey(address)];
  return (
    <table aria-label="Rules">
      <thead>
        <tr>
          <th scope="col">If a unit holds → it also holds</th>
          {Object.entries(ORDERS).map(([key, { title }]) => (
            <th key={key} scope="col" className="number" aria-sort={key === order ? 'descending' : undefined}>
              <Link href={address.with({ order: key })}>{title}</Link>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rules.map((rule) => (
          <tr key={ruleKey(rule)}>
            <td>
              <Link href={address.with(selecting(rule))} aria-current={ruleKey(rule) === selected}>
                {labelsOf(rule.lhs)} <span className="muted">→</span> <strong>{labelsOf(rule.rhs)}</strong>
              </Link>
            </td>
            {Object.values(ORDERS).map(({ title, cell }) => (
              <td key={title} className="number">
                {cell(rule)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
