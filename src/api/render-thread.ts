// The entry point of the thread that writes large pictures and network files.
import { gexf, graphml, linkTable, pajek, vosviewer } from '../render/network-files.ts';
import { mdsSvg } from '../render/svg/mds-svg.ts';
import { networkSvg } from '../render/svg/network-svg.ts';
import { somSvg } from '../render/svg/som-svg.ts';

export { wake } from '../engine/keep-alive.ts';

const RENDERERS = { gexf, graphml, linkTable, mdsSvg, networkSvg, pajek, somSvg, vosviewer };

export type Renderers = typeof RENDERERS;

export default function renderNow({ name, args }: { name: keyof Renderers; args: unknown[] }): string {
  return (RENDERERS[name] as (...given: unknown[]) => string)(...args);
}
