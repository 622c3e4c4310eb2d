import type { ReactNode } from 'react';
import { ItemEvidence } from '../evidence/item-evidence.tsx';
import { PairEvidence } from '../evidence/pair-evidence.tsx';
import { useAddress } from '../state/address.ts';
import { figure } from '../ui/format.ts';
import { Link } from '../ui/link.tsx';
import { Notice } from '../ui/notice.tsx';
import { Panel } from '../ui/panel.tsx';
import type { MapItem } from './settings.ts';
import { useSelection } from './use-selection.ts';

interface Props {
  items: readonly MapItem[];
  /** The items that one is drawn as linked to. Without it, any two can be compared. */
  neighbours?(index: number): MapItem[];
  bar: ReactNode;
  legend: string;
  children: ReactNode;
}

/** A map beside the evidence for what is selected. The panel's lists are the keyboard's way to every node and link. */
export function MapLayout({ items, neighbours, bar, legend, children }: Props): ReactNode {
  const address = useAddress();
  const [a, b] = useSelection(items);
  const index = items.findIndex(({ id }) => id === a);
  const others = index >= 0 && neighbours ? neighbours(index) : items.filter(({ id }) => id !== a);
  const list = (listed: readonly MapItem[], first: string[]): ReactNode => (
    <ul className="item-list">
      {listed.map(({ id, label, count }) => (
        <li key={id}>
          <Link href={address.with({ select: [...first, id] })}>
            <span>{label}</span> {first.length === 0 && <small>{figure(count)}</small>}
          </Link>
        </li>
      ))}
    </ul>
  );
  return (
    <div className="split">
      <div className="stage">
        {bar}
        {children}
        <p className="legend">{legend}</p>
      </div>
      <Panel label="Evidence" subject={a && `${a} ${b}`}>
        {a && (
          <Link className="back" href={address.with({ select: undefined })}>
            ← All items
          </Link>
        )}
        {a && b && <PairEvidence a={a} b={b} />}
        {a && !b && (
          <ItemEvidence item={a}>
            <details>
              <summary>
                {neighbours ? 'Its links' : 'Compare it with'} ({figure(others.length)})
              </summary>
              {list(others, [a])}
            </details>
          </ItemEvidence>
        )}
        {!a && (
          <>
            <h2>Items on this map</h2>
            <p className="muted">Choose one, here or on the map, to read the units behind it.</p>
            {list(items, [])}
          </>
        )}
      </Panel>
    </div>
  );
}

export function EmptyMap(): ReactNode {
  return (
    <Notice title="There is nothing to map">
      <p>No unit in these dates holds an item. Widen the date range.</p>
    </Notice>
  );
}
