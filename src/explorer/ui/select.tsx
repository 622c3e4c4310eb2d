import { type ReactNode, useId } from 'react';

interface Props {
  label: string;
  value: string | number;
  /** Values, with the words for each. */
  options: readonly (readonly [string | number, string])[];
  onChange(value: string): void;
}

export function Select({ label, value, options, onChange }: Props): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <select id={id} value={value} onChange={({ target }) => onChange(target.value)}>
        {options.map(([option, words]) => (
          <option key={option} value={option}>
            {words}
          </option>
        ))}
      </select>
    </div>
  );
}
