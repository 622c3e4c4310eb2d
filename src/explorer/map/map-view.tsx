import type { ReactNode } from 'react';
import { change, useAddress } from '../state/address.ts';
import { useScope } from '../state/corpus.ts';
import { counted } from '../ui/format.ts';
import { ItemSearch } from '../ui/item-search.tsx';
import { Select } from '../ui/select.tsx';
import { Tabs } from '../ui/tabs.tsx';
import { TextField } from '../ui/text-field.tsx';
import { MatrixMap } from './matrix-map.tsx';
import { COMPARISONS, MdsMap } from './mds-map.tsx';
import { NetworkMap } from './network-map.tsx';
import { MEASURES } from './settings.ts';
import { SomMap } from './som-map.tsx';

const KINDS = {
  network: { title: 'Network', Drawn: NetworkMap, largest: 2000 },
  som: { title: 'Concept areas', Drawn: SomMap, largest: 250 },
  mds: { title: 'MDS', Drawn: MdsMap, largest: 500 },
  matrix: { title: 'Matrix', Drawn: MatrixMap, largest: 100 },
};
const SIZES = [10, 25, 50, 100, 250, 500, 1000, 2000];

export function MapView(): ReactNode {
  const address = useAddress();
  const kind = address.choice('kind', KINDS);
  const { Drawn, largest } = KINDS[kind];
  const seed = address.text('from');
  const size = Math.min(address.count('size') ?? 25, largest);
  const measure = address.choice('measure', MEASURES);
  const sizes = [...new Set([...SIZES, size])].filter((offered) => offered <= largest).sort((a, b) => a - b);
  return (
    <>
      <div className="toolbar">
        <ItemSearch label="Seed" chosen={seed ? [seed] : []} onChange={(from) => change({ from, select: undefined })} />
        <Tabs
          label="Kind of map"
          className="segments"
          tabs={KINDS}
          current={kind}
          linkTo={(kind) => address.with({ kind })}
        />
        <Select
          label="Size"
          value={size}
          options={sizes.map((n) => [n, counted(n, 'item')])}
          onChange={(size) => change({ size })}
        />
        <Select
          label="Measure"
          value={measure}
          options={Object.entries(MEASURES)}
          onChange={(measure) => change({ measure })}
        />
        {kind === 'network' && (
          <div className="row">
            <TextField
              label="q"
              title="The most links of a path that can replace a link"
              className="short"
              type="number"
              min={1}
              placeholder="n − 1"
              value={address.count('q')}
              onCommit={(q) => change({ q })}
            />
            <TextField
              label="r"
              title="How a path's links add up: 1 is their sum, and infinity the longest"
              className="short"
              type="number"
              min={1}
              step="any"
              placeholder="∞"
              value={address.number('r')}
              onCommit={(r) => change({ r })}
            />
          </div>
        )}
        {kind === 'mds' && (
          <Select
            label="Compare"
            value={address.choice('compare', COMPARISONS)}
            options={Object.entries(COMPARISONS)}
            onChange={(compare) => change({ compare })}
          />
        )}
      </div>
      <Drawn {...useScope()} seed={seed} size={size} measure={measure} />
    </>
  );
}
