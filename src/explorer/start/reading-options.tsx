import { type ReactNode, useId } from 'react';
import { Select } from '../ui/select.tsx';
import { TextField } from '../ui/text-field.tsx';
import { COLUMN_FLAGS, FORMATS, labelOf, rareFlags, SWITCHES, TEXT_FLAGS } from './flags.ts';

interface Props {
  flags: string;
  columns?: readonly string[];
  /** What the server has said about the file, which may name further flags. */
  messages: string;
  onChange(flags: string): void;
}

const CITATION_FIELDS = ['authors', 'keywords', 'mesh', 'cited-authors', 'cited-works', 'cited-sources'];

export function ReadingOptions({ flags, columns = CITATION_FIELDS, messages, onChange }: Props): ReactNode {
  const listId = useId();
  const given = new URLSearchParams(flags);
  function set(name: string, value: string | undefined): void {
    if (value === undefined) given.delete(name);
    else given.set(name, value);
    onChange(String(given));
  }
  const field = (name: string, label: string, list?: string): ReactNode => (
    <TextField
      key={name}
      label={label}
      list={list}
      title={`--${name}`}
      value={given.get(name) ?? ''}
      onCommit={(value) => set(name, value || undefined)}
    />
  );
  return (
    <details>
      <summary>Change how it is read</summary>
      <div className="options">
        <Select
          label="Layout"
          value={given.get('format') ?? ''}
          options={[['', 'Work it out'], ...Object.entries(FORMATS)]}
          onChange={(format) => set('format', format || undefined)}
        />
        {Object.entries(COLUMN_FLAGS).map(([name, label]) => field(name, label, listId))}
        {Object.entries(TEXT_FLAGS).map(([name, label]) => field(name, label))}
        {rareFlags(flags, messages).map((name) => field(name, labelOf(name)))}
      </div>
      <div className="row">
        {Object.entries(SWITCHES).map(([name, label]) => (
          <label key={name} className="switch">
            <input
              type="checkbox"
              checked={given.has(name)}
              onChange={({ target }) => set(name, target.checked ? '' : undefined)}
            />
            {label}
          </label>
        ))}
      </div>
      <datalist id={listId}>
        {[...new Set(columns)].map((column) => (
          <option key={column} value={column} />
        ))}
      </datalist>
    </details>
  );
}
