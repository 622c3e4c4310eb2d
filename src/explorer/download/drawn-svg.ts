const STYLES = ['fill', 'fill-opacity', 'stroke', 'stroke-width', 'stroke-opacity', 'stroke-linejoin', 'opacity'];
const TEXT_STYLES = [
  ...STYLES,
  'font-family',
  'font-size',
  'font-weight',
  'text-anchor',
  'dominant-baseline',
  'paint-order',
];
const FORBIDDEN_IN_XML = /[^\t\n\r -\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;
const MARGIN = 16;

/** The view's drawing as a file that stands alone: all of it, on white, with its styles written out. */
export function drawnSvg(): string {
  const drawn = document.querySelector<SVGSVGElement>('svg.drawing');
  if (!drawn) throw new Error('There is no drawing to save.');
  const copy = drawn.cloneNode(true) as SVGSVGElement;
  const copies = copy.querySelectorAll('*');
  drawn.style.colorScheme = 'light';
  drawn.querySelectorAll('*').forEach((element, i) => {
    const style = getComputedStyle(element);
    for (const name of ['class', 'style', 'tabindex', 'role']) copies[i].removeAttribute(name);
    for (const name of element.tagName === 'text' ? TEXT_STYLES : STYLES)
      copies[i].setAttribute(name, style.getPropertyValue(name));
  });
  drawn.style.colorScheme = '';

  const bounds = drawn.getBBox();
  const box = {
    x: Math.floor(bounds.x - MARGIN),
    y: Math.floor(bounds.y - MARGIN),
    width: Math.ceil(bounds.width + 2 * MARGIN),
    height: Math.ceil(bounds.height + 2 * MARGIN),
  };
  const paper = document.createElementNS(drawn.namespaceURI, 'rect');
  for (const [name, value] of Object.entries({ ...box, fill: 'white' })) paper.setAttribute(name, String(value));
  copy.prepend(paper);
  copy.setAttribute('viewBox', Object.values(box).join(' '));
  copy.setAttribute('width', String(box.width));
  copy.setAttribute('height', String(box.height));
  return new XMLSerializer().serializeToString(copy).replace(FORBIDDEN_IN_XML, '');
}
