import type { ReactNode } from 'react';
import { change, useAddress } from '../state/address.ts';
import { ItemSearch } from '../ui/item-search.tsx';
import { Prompt } from '../ui/prompt.tsx';
import { Separation } from './separation.tsx';
import { ShortestChains } from './shortest-chains.tsx';

export function DistanceView(): ReactNode {
  const address = useAddress();
  const [from, to] = [address.text('from'), address.text('to')];
  return (
    <>
      <div className="toolbar">
        <ItemSearch
          label="One end"
          chosen={from ? [from] : []}
          onChange={(from) => change({ from, chain: undefined, at: undefined })}
        />
        <ItemSearch
          label="Other end"
          placeholder="Optional"
          chosen={to ? [to] : []}
          onChange={(to) => change({ to, chain: undefined })}
        />
      </div>
      {!from && (
        <Prompt title="How many steps apart?">
          Choose two names for the shortest chain between them, or one to see how far everything is from it.
        </Prompt>
      )}
      {from && (to ? <ShortestChains from={from} to={to} /> : <Separation from={from} />)}
    </>
  );
}
