import type { ReactNode } from 'react';
import { type Changes, change, useAddress } from '../state/address.ts';
import { ItemSearch } from '../ui/item-search.tsx';
import { Tabs } from '../ui/tabs.tsx';
import { TextField } from '../ui/text-field.tsx';
import { Basket } from './basket.tsx';
import { MinedRules } from './mined-rules.tsx';

const KINDS = { rules: { title: 'All rules' }, basket: { title: 'Try a basket' } };

function ask(changes: Changes): void {
  change({ ...changes, lhs: undefined, rhs: undefined, first: undefined });
}

export function RulesView(): ReactNode {
  const address = useAddress();
  const kind = address.choice('kind', KINDS);
  const percentage = { type: 'number', min: 0, max: 100, step: 'any', className: 'short' };
  return (
    <>
      <div className="toolbar">
        <Tabs
          label="Rules or basket"
          className="segments"
          tabs={KINDS}
          current={kind}
          linkTo={(kind) => address.with({ kind })}
        />
        {kind === 'basket' ? (
          <ItemSearch
            key="basket"
            label="Basket"
            several
            chosen={address.list('basket')}
            onChange={(basket) => change({ basket })}
          />
        ) : (
          <>
            <ItemSearch
              label="Containing"
              placeholder="Any item"
              several
              chosen={address.list('containing')}
              onChange={(containing) => ask({ containing })}
            />
            <TextField
              label="Least support, %"
              {...percentage}
              placeholder="Auto"
              value={address.number('support')}
              onCommit={(support) => ask({ support })}
            />
            <TextField
              label="Least confidence, %"
              {...percentage}
              placeholder="50"
              value={address.number('confidence')}
              onCommit={(confidence) => ask({ confidence })}
            />
          </>
        )}
      </div>
      {kind === 'basket' ? <Basket /> : <MinedRules />}
    </>
  );
}
