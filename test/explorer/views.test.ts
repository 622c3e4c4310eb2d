import { Resvg } from '@resvg/resvg-js';
import { expect, it } from 'vitest';
import { file } from '../support/scratch.ts';
import { choose, download, EXAMPLE, enter, expectAccessible, expectText, inChromium, settled } from './browser.ts';

const MARKUP = '<img src=x onerror=alert(1)>';
const commands = () => [
  EXAMPLE,
  [
    'ingest',
    'odd',
    file(`id,title,item\n1,<b>Bold</b>,${MARKUP}\n1,<b>Bold</b>,=1+1\n`),
    ...'--unit id --label title --items item'.split(' '),
  ],
  [
    'ingest',
    'names',
    file('id,author,topic\n1,Paris,Paris\n2,אבג,דהו\n3,a;=1+1,b\n'),
    ...'--unit id --items author --items topic --delimiter , --separator |'.split(' '),
  ],
  ['ingest', 'counts', file('a,b,count\nx,y,2\ny,z,3\n'), '--format', 'pairs'],
];
const CRAMPS = '?corpus=example&from=Night+cramps';

// The address, a line of the CSV file, and a text of the picture.
const VIEWS = [
  ['', 'Night cramps,Muscle excitability,4', 'Stretching'],
  ['&kind=som', 'item,column,row,area', 'Stretching'],
  ['&kind=mds', 'Night cramps,8,', 'Stretching'],
  ['&kind=matrix', 'Night cramps,8,4,', 'Stretching'],
  ['&view=discover', 'Night cramps | Muscle excitability | Kelp extract', 'Kelp extract'],
  ['&view=discover&to=Kelp+extract', 'units with Night cramps,units with Kelp extract', 'Leg circulation'],
  ['&view=distance', 'distance,items\n0,1\n1,7\n', '1 link '],
  ['&view=distance&to=Iodine', '1,Night cramps,Electrolyte balance,2', 'Iodine'],
  ['&view=rules', 'if,then,units,support', 'Support'],
  ['&view=rules&kind=basket&basket=Yoga', 'item,score,because of'],
];

inChromium('the explorer', { commands }, (open) => {
  it.each(VIEWS)('restores, downloads and is accessible in light and in narrow dark: %s', async (view, row, text) => {
    const page = await open(CRAMPS + view);
    await expectAccessible(page);
    expect(await download(page, 'CSV')).toContain(row);
    await page.emulateMedia({ colorScheme: 'dark' });
    await page.setViewportSize({ width: 375, height: 700 });
    await expectAccessible(page);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(375);
    if (!text) return;
    const svg = await download(page, 'SVG');
    expect(svg).toContain(`>${text}<`);
    expect(new Resvg(svg, { font: { loadSystemFonts: false } }).width).toBeGreaterThan(200);
  });

  it('goes from a seed to the papers of a link, and on to the next seed, by keyboard alone', async () => {
    const page = await open('?corpus=example');
    const { keyboard } = page;
    async function tabTo(name) {
      await settled(page);
      const focused = () => page.evaluate('(document.activeElement.labels?.[0] ?? document.activeElement).innerText');
      for (let presses = 0; !(await focused()).startsWith(name); presses++) {
        expect(presses).toBeLessThan(60);
        await keyboard.press('Tab');
      }
    }
    await tabTo('Seed');
    await keyboard.type('kelp');
    await keyboard.press('Enter');
    await expect.poll(() => page.locator('.node.seed').textContent()).toBe('Kelp extract: 6 units');
    for (const name of ['Iodine', 'Its links', 'Kelp extract']) {
      await tabTo(name);
      await keyboard.press('Enter');
    }
    await expectText(page.locator('.units'), 'Thyroid function after a year of kelp');
    await page.goBack();
    await tabTo('Make it the seed');
    await keyboard.press('Enter');
    await expect.poll(() => page.locator('.node.seed').textContent()).toBe('Iodine: 3 units');
  });

  it('pans and zooms, and keeps the size of its marks', async () => {
    const page = await open(CRAMPS);
    const seed = page.locator('.node.seed');
    const before = await seed.boundingBox();
    await page.mouse.move(20, 300);
    await page.mouse.down();
    await page.mouse.move(100, 330);
    await page.mouse.up();
    expect((await seed.boundingBox()).x).toBeCloseTo(before.x + 80, 0);
    const drawnWidth = async () => (await page.locator('.drawing > g').boundingBox()).width;
    const width = await drawnWidth();
    await page.getByRole('application').press('+');
    expect(await drawnWidth()).toBeGreaterThan(1.2 * width);
    expect((await seed.boundingBox()).width).toBeCloseTo(before.width, 0);
    await page.getByRole('button', { name: 'Fit' }).click();
    expect((await seed.boundingBox()).x).toBeCloseTo(before.x, 0);
  });

  it('redraws the network for another q and date range, which the address keeps', async () => {
    const page = await open(CRAMPS);
    await expectText(page.locator('.result-bar'), '8 items');
    const pruned = await page.locator('.link').count();
    await enter(page, 'q', '1');
    await expect.poll(() => page.locator('.link').count()).toBeGreaterThan(pruned);
    await enter(page, 'Until', '2001');
    await page.reload();
    await expectText(page.locator('.result-bar'), '3 items, with 3 links');
  });

  it('hides a term, and shows what came true after a cut-off year', async () => {
    const page = await open(`${CRAMPS}&view=discover`);
    const list = page.getByRole('region', { name: 'Hypotheses' });
    await page.getByRole('button', { name: 'Hide Muscle excitability' }).click();
    await expect.poll(() => list.innerText()).not.toContain('Muscle excitability');
    await page.getByRole('button', { name: 'Show Muscle excitability' }).click();
    await expectText(list, 'via Muscle excitability');

    await page.getByRole('button', { name: 'Remove Night cramps' }).click();
    await choose(page, 'Start from', 'Stretching');
    await enter(page, 'Cut-off year', '2010');
    await list.getByRole('link', { name: 'Muscle excitability came true' }).click();
    await expectText(
      page.locator('.detail'),
      /1 unit after 2010\s+Stretching and nerve excitability in a cramp clinic/,
    );
  });

  it("shows users' text as text, and keeps formulas out of spreadsheets", async () => {
    const page = await open(`?corpus=odd&kind=matrix&select=${encodeURIComponent(MARKUP)}`);
    await expectText(page.locator('.panel h2'), MARKUP);
    await expectText(page.locator('.units'), '<b>Bold</b>');
    expect(await page.locator('img, b').count()).toBe(0);
    expect(await download(page, 'CSV')).toContain("\n'=1+1,");
    expect(await download(page, 'SVG')).toContain('&lt;img src=x');
  });

  it('tells namesakes apart, and keeps a rule between right-to-left names in order', async () => {
    const page = await open('?corpus=names&view=rules&support=0');
    await expectText(page.locator('tbody'), 'Paris (author) → Paris (topic)');
    const rule = page.getByRole('link', { name: /אבג.*→.*דהו/ });
    const [arrow, right] = [await rule.locator('.muted').boundingBox(), await rule.locator('strong').boundingBox()];
    expect(right.x).toBeGreaterThan(arrow.x);
    const saved = await download(page, 'CSV');
    for (const row of ['Paris (author),Paris (topic),1', 'אבג,דהו,1', "a;'=1+1,b,1"])
      expect(saved).toContain(`\n${row}`);
  });

  it('says when a CSV file is only the start of a list, and mends a length that was mistyped', async () => {
    const page = await open('?corpus=names&view=rules&first=2.2');
    const [saved] = await Promise.all([page.waitForEvent('download'), page.getByText('CSV of the first 2').click()]);
    expect(saved.suggestedFilename()).toBe('names-rules-first-2-of-6.csv');
  });

  it('shows no error for the units that pair counts lack', async () => {
    const page = await open('?corpus=counts&select=x&select=y');
    await expectText(page.locator('.panel'), /Shared units\s+2.*only counts of pairs/s);
    await page.getByRole('link', { name: 'Rules' }).click();
    await expectText(page.locator('main'), 'no rules');
    expect(await page.getByRole('alert').count()).toBe(0);
  });

  it('says why there is no result', async () => {
    const page = await open('?corpus=example&from=Night+crams');
    await expectText(page.getByRole('alert'), 'There is no item "Night crams". Did you mean "Night cramps"?');
    await page.getByRole('combobox', { name: 'Seed' }).fill('zzz');
    await expectText(page.locator('.suggestions'), 'No item has such a name.');
    await expectAccessible(page);
    await page.getByRole('link', { name: 'Rules' }).click();
    await enter(page, 'Least support, %', '90');
    await expectText(page.locator('main'), 'No rules');
  });

  it('loads GraphiQL only when it is opened, and runs the query of the view there', async () => {
    const page = await open(`${CRAMPS}&view=distance&to=Iodine`);
    await settled(page);
    expect(await page.evaluate('performance.getEntries().map(({ name }) => name).join()')).not.toContain('graphiql');
    await page.getByRole('link', { name: 'Open in GraphiQL' }).click();
    await expectText(page.locator('.view-lines'), /query\sDistance.*Iodine/s);
    await page
      .getByRole('button', { name: /^(Run|Execute)/ })
      .first()
      .click();
    await expectText(page.locator('.view-lines'), /"length":\s2/);
  });
});
