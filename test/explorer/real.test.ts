import { expect, it } from 'vitest';
import { hasRealData, MIGRAINE_FLAGS, realFile, realFiles } from '../../scripts/real-data.ts';
import { choose, expectAccessible, expectText, inChromium } from './browser.ts';

const commands = () => [
  ['ingest', 'authors', ...realFiles('wos-imetrics'), '--items', 'cited-authors'],
  ['ingest', 'migraine', ...realFiles('swanson-migraine'), ...MIGRAINE_FLAGS],
  ['items', 'migraine', realFile('mesh/descriptors-2024.psv.gz'), ...'--no-header --key 2 --categories 3'.split(' ')],
  ['ingest', 'films', realFile('bacon/movies.txt.gz'), '--label', '1'],
];

inChromium('the explorer on real data', { commands, skip: !hasRealData }, (open) => {
  it('goes from White HD to a paper that cites him with Small H', async () => {
    const page = await open();
    await page.getByRole('link', { name: 'authors' }).click();
    await choose(page, 'Seed', 'white h', 'White HD');
    await expect.poll(() => page.locator('.node.seed').textContent()).toBe('White HD: 412 units');
    expect(await page.locator('.node').count()).toBe(25);

    await page.locator('.link', { hasText: 'White HD and Small H:' }).click();
    const evidence = page.getByRole('region', { name: 'Evidence' });
    await expectText(evidence, /White HD and Small H\s+Shared units\s+171\s/);
    const paper = evidence.getByRole('link', { name: 'THE AUTHOR CO-CITATION STRUCTURE OF MACROECONOMICS' });
    expect(await paper.getAttribute('href')).toMatch(/^https:\/\/doi\.org\/10\.1007\//);
    await expectAccessible(page);
  });

  it('goes from Migraine Disorders to Magnesium and the titles on both sides', async () => {
    const page = await open('?corpus=migraine');
    await page.getByRole('link', { name: 'Discover' }).click();
    await choose(page, 'Start from', 'migraine', 'Migraine Disorders');
    await expectText(page.locator('.result-bar'), '4,128 hypotheses');
    await page.getByLabel('Category').selectOption('T196');
    await expectText(page.getByRole('region', { name: 'Hypotheses' }), /^1\s+Magnesium\s/);

    await page.getByRole('link', { name: 'Compare the two literatures' }).click();
    await expectText(page.locator('.result-bar'), '150 linking terms; the two literatures share no unit');
    await expectText(
      page.getByRole('region', { name: 'Linking terms' }),
      /^1\s+Cortical Spreading Depression\s+15 with Migraine Disorders · 3 with Magnesium/,
    );
    await expectText(page.getByRole('region', { name: 'With Migraine Disorders' }), 'scintillating scotoma');
    await expectText(
      page.getByRole('region', { name: 'With Magnesium' }),
      'spreading depression in the chicken retina',
    );
    await expectAccessible(page);
  });

  it('goes from Kevin Bacon to Cary Grant', async () => {
    const page = await open('?corpus=films&view=distance');
    await choose(page, 'One end', 'kevin bacon', 'Bacon, Kevin');
    await page.getByRole('button', { name: '2 links: 70,717 items' }).waitFor();
    await expectText(page.locator('.result-bar'), '621 items cannot be reached');

    await choose(page, 'Other end', 'cary grant', 'Grant, Cary');
    await expectText(page.locator('main'), 'Bacon, Kevin is 2 links from Grant, Cary');
    await page.getByRole('button', { name: 'Matthau, Walter and Grant, Cary' }).press('Enter');
    await expectText(page.locator('.columns'), /JFK \(1991\).*Charade \(1963\)/s);
    await expectAccessible(page);
  });
});
