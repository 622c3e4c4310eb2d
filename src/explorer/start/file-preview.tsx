import type { ReactNode } from 'react';
import type { Preview } from '../api/upload.ts';
import { Figures } from '../evidence/figures.tsx';
import { figure } from '../ui/format.ts';
import { Warnings } from './warnings.tsx';

const ITEMS_SHOWN = 8;
/** A unit with no id of its own gets the hash of its file, and a number. */
const MADE_UP_ID = /^[0-9a-f]{16}:0*/;

function listed([first, ...others]: string[]): string {
  const name = first.slice(first.lastIndexOf('/') + 1);
  return others.length > 0 ? `${name} and ${figure(others.length)} more` : name;
}

export function FilePreview({ preview }: { preview: Preview }): ReactNode {
  const { files, units, unitCount, itemCount, pairCount, warnings } = preview;
  const namesByReading = new Map<string, string[]>();
  for (const { name, reading } of files) namesByReading.set(reading, [...(namesByReading.get(reading) ?? []), name]);
  const dated = units.some(({ date }) => date);
  return (
    <>
      {[...namesByReading].map(([reading, names]) => (
        <p key={reading}>
          <strong>{files.length > 1 ? `${listed(names)}, read` : 'Read'} as:</strong> {reading}
        </p>
      ))}
      <Figures of={{ Units: figure(unitCount), Items: figure(itemCount), Pairs: figure(pairCount) }} />
      {units.length > 0 && (
        <table aria-label="The first units">
          <thead>
            <tr>
              <th scope="col">Unit</th>
              {dated && <th scope="col">Date</th>}
              <th scope="col">Its items</th>
            </tr>
          </thead>
          <tbody>
            {units.map(({ id, label, date, items }) => (
              <tr key={id}>
                <td>{label ?? id.replace(MADE_UP_ID, 'No.\u00a0')}</td>
                {dated && (
                  <td>
                    <time>{date}</time>
                  </td>
                )}
                <td>
                  {items.slice(0, ITEMS_SHOWN).map(({ type, key }) => (
                    <span key={`${type}:${key}`} className="tag" title={type}>
                      {key}
                    </span>
                  ))}
                  {items.length > ITEMS_SHOWN && `and ${figure(items.length - ITEMS_SHOWN)} more`}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <Warnings warnings={warnings} />
    </>
  );
}
