import { type ReactNode, useId } from 'react';
import { Select } from '../ui/select.tsx';
import { TextField } from '../ui/text-field.tsx';

interface Props {
  flags: string;
  columns?: readonly string[];
  onChange(flags: string): void;
}

const FORMATS = {
  '': 'Work it out',
  baskets: 'A basket on each line',
  table: 'A table with item columns',
  records: 'Each value is an item',
  wide: 'A column for each item',
};
const COLUMN_FLAGS = {
  unit: "Unit's id",
  items: 'Items',
  label: 'Title',
  date: 'Date',
  'item-label': "Item's name",
  text: 'Text to take terms from',
};
const TEXT_FLAGS = {
  delimiter: 'Between cells',
  separator: 'Within a cell',
  'date-format': 'Date format',
  where: 'Only rows where',
};
const SWITCHES = {
  'no-header': 'The first row is data',
  append: 'Add to units of the same id',
  'replace-file': 'Replace a file of this name',
  'add-file': 'Keep a file of this name',
};
const CITATION_FIELDS = ['authors', 'keywords', 'mesh', 'cited-authors', 'cited-works', 'cited-sources'];

/** `flags`, with those of `more` in place of any of the same name. */
export function withFlags(flags: string, more: string): string {
  const added = new URLSearchParams(more);
  const kept = [...new URLSearchParams(flags)].filter(([name]) => !added.has(name));
  return String(new URLSearchParams([...kept, ...added]));
}

export function ReadingOptions({ flags, columns = CITATION_FIELDS, onChange }: Props): ReactNode {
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
          options={Object.entries(FORMATS)}
          onChange={(format) => set('format', format || undefined)}
        />
        {Object.entries(COLUMN_FLAGS).map(([name, label]) => field(name, label, listId))}
        {Object.entries(TEXT_FLAGS).map(([name, label]) => field(name, label))}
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
