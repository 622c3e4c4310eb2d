import { useCombobox } from 'downshift';
import { type ReactNode, useEffect, useState } from 'react';
import { useAnswer } from '../api/use-answer.ts';
import suggestionsQuery from '../queries/suggestions.graphql';
import { useCorpus, useScope } from '../state/corpus.ts';
import { rememberLabel, useLabels } from '../state/use-labels.ts';
import { Chips } from './chips.tsx';
import { figure } from './format.ts';

interface Props {
  label: string;
  placeholder?: string;
  chosen: readonly string[];
  /** Whether a choice is added to the others, and does not replace them. */
  several?: boolean;
  onChange(chosen: string[]): void;
}

export function ItemSearch({ label, placeholder = 'Type a name', chosen, several, onChange }: Props): ReactNode {
  const { name, itemTypes } = useCorpus();
  const [text, setText] = useState('');
  const [isOpen, setOpen] = useState(false);
  const [enterPending, setEnterPending] = useState(false);
  // A tag is a stop item, and can be found by its name in order to serve as a literature.
  const asked = text.trim() ? { search: text.trim(), filter: { stopItems: true } } : {};
  const answer = useAnswer(suggestionsQuery, { ...useScope(), ...asked }, { enabled: isOpen });
  const items = answer.data?.corpus?.items.nodes ?? [];
  const settled = !answer.isPlaceholderData && !answer.isPending;

  function choose(item: (typeof items)[number]): void {
    rememberLabel(name, item);
    setText('');
    setOpen(false);
    onChange(several ? [...chosen, item.id] : [item.id]);
  }

  // A quick typist presses Enter before the suggestions for the whole text are there.
  useEffect(() => {
    if (!enterPending || !settled) return;
    setEnterPending(false);
    if (items[0]) choose(items[0]);
  });

  const box = useCombobox({
    items,
    isOpen,
    inputValue: text,
    selectedItem: null,
    defaultHighlightedIndex: 0,
    itemToString: (item) => item?.label ?? '',
    onIsOpenChange: (changes) => setOpen(changes.isOpen),
    onSelectedItemChange({ type, selectedItem }): void {
      if (selectedItem && type !== useCombobox.stateChangeTypes.InputBlur) choose(selectedItem);
    },
  });

  const input = box.getInputProps({
    placeholder: chosen.length === 0 ? placeholder : several ? 'Add…' : 'Change…',
    spellCheck: false,
    onChange: (event) => setText(event.currentTarget.value),
    onKeyDown(event): void {
      if (event.key !== 'Enter' || !isOpen || settled) return;
      Object.assign(event.nativeEvent, { preventDownshiftDefault: true });
      setEnterPending(true);
    },
  });

  return (
    <div className="field search">
      <label {...box.getLabelProps()} htmlFor={input.id}>
        {label}
      </label>
      <div className="search-box">
        <Chips values={chosen} labels={useLabels(chosen)} onChange={onChange} />
        <input {...input} aria-activedescendant={items[box.highlightedIndex] && input['aria-activedescendant']} />
      </div>
      <div className="suggestions" hidden={!isOpen}>
        <ul {...box.getMenuProps()}>
          {isOpen &&
            items.map((item, index) => (
              <li
                key={item.id}
                data-highlighted={index === box.highlightedIndex}
                {...box.getItemProps({ item, index })}
              >
                <span>{item.label}</span>
                <small>
                  {itemTypes.length > 1 && `${item.type} · `}
                  {figure(item.count)}
                </small>
              </li>
            ))}
        </ul>
        {items.length === 0 && <p>{answer.error?.message ?? (settled ? 'No item has such a name.' : 'Searching…')}</p>}
      </div>
    </div>
  );
}
