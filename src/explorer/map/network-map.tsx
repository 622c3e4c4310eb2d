import type { ReactNode } from 'react';
import { request } from '../api/request.ts';
import { useAnswer } from '../api/use-answer.ts';
import { ResultBar } from '../download/result-bar.tsx';
import { Viewport } from '../drawing/viewport.tsx';
import networkQuery from '../queries/network.graphql';
import { useAddress } from '../state/address.ts';
import { Answered } from '../ui/answered.tsx';
import { counted, figure } from '../ui/format.ts';
import { Links, MOST_LINKS } from './links.tsx';
import { EmptyMap, MapLayout } from './map-layout.tsx';
import { Nodes } from './nodes.tsx';
import type { SliceVariables } from './settings.ts';

export function NetworkMap(slice: SliceVariables): ReactNode {
  const address = useAddress();
  const variables = { ...slice, q: address.count('q'), r: address.number('r') };
  const answer = useAnswer(networkQuery, variables);
  const svg = async (): Promise<string | undefined> =>
    (await request(networkQuery, { ...variables, svg: true })).corpus?.slice?.map.pathfinder?.svg;
  return (
    <Answered answer={answer}>
      {({ corpus }) => {
        const [items, network] = [corpus?.slice?.items, corpus?.slice?.map.pathfinder];
        if (!items?.length || !network) return <EmptyMap />;
        const { nodes, links, directed } = network;
        const linked = (index: number): Set<number> =>
          new Set(links.flatMap(({ source, target }) => (source === index ? target : target === index ? source : [])));
        return (
          <MapLayout
            items={items}
            neighbours={(index) => [...linked(index)].map((other) => items[other])}
            legend={`A dot's area shows its units and its colour its cluster. A link's width shows its strength${directed ? ', and it bends to its left on its way' : ''}.`}
            bar={
              <ResultBar
                name="network"
                question={answer.question}
                svg={svg}
                table={() => [
                  ['source', 'target', 'weight'],
                  ...links.map((link) => [items[link.source].label, items[link.target].label, link.weight]),
                ]}
              >
                Pathfinder network of{' '}
                {slice.seed || items.length === 1
                  ? counted(items.length, 'item')
                  : `the ${figure(items.length)} most frequent items`}
                , with {counted(links.length, 'link')}
                {links.length > MOST_LINKS && `; the strongest ${figure(MOST_LINKS)} are drawn`}
              </ResultBar>
            }
          >
            <Viewport label="Pathfinder network" points={nodes}>
              {(frame) => (
                <>
                  <Links items={items} nodes={nodes} links={links} directed={directed} scale={frame.scale} />
                  <Nodes items={items} points={nodes} links={links} {...frame} />
                </>
              )}
            </Viewport>
          </MapLayout>
        );
      }}
    </Answered>
  );
}
