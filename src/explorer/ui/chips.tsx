import type { ReactNode } from 'react';

interface Props {
  values: readonly string[];
  labels?: readonly string[];
  /** What removing one is called. */
  verb?: string;
  onChange(values: string[]): void;
}

export function Chips({ values, labels = values, verb = 'Remove', onChange }: Props): ReactNode {
  return values.map((value, i) => (
    <button
      key={value}
      type="button"
      className="chip"
      aria-label={`${verb} ${labels[i]}`}
      onClick={() => onChange(values.filter((other) => other !== value))}
    >
      <span>{labels[i]}</span> ×
    </button>
  ));
}
