import { expect, it } from 'vitest';
import { articleXml, medlineOf, xmlOf } from '../support/pubmed-files.ts';
import { keysOf, read } from '../support/read.ts';

const FULL_XML = `<PubmedArticle><MedlineCitation><PMID Version="1">7</PMID><Article>
  <Journal><JournalIssue><PubDate><MedlineDate>1998 Dec-1999 Jan</MedlineDate></PubDate></JournalIssue></Journal>
  <ArticleTitle>Ca<sup>2+</sup> &lt; 5 &#x3bc;M <!-- <b> -->in <mml:math><mml:mi>x</mml:mi></mml:math>
     <![CDATA[& <y>]]></ArticleTitle>
  <AuthorList><Author><LastName>Müller</LastName><Initials>AB</Initials></Author><Author><CollectiveName>The Salt Group</CollectiveName></Author></AuthorList>
  </Article>
  <ChemicalList><Chemical><NameOfSubstance UI="D2">Salt (table)</NameOfSubstance></Chemical></ChemicalList>
  <KeywordList><Keyword MajorTopicYN="Y">Sea Salt</Keyword></KeywordList>
</MedlineCitation></PubmedArticle>`;
const FULL_MEDLINE = `PMID- 7\nDP  - 1998 Dec-1999 Jan\nTI  - Ca2+ < 5 μM in x\n      & <y>\nAU  - Müller AB\nCN  - The Salt Group\nRN  - 0 (Salt (table))\nRN  - Salt protocol\nOT  - *Sea Salt\n`;
const BOOK = `<PubmedBookArticle><BookDocument><PMID Version="1">8</PMID><Book><BookTitle book="salt">On Salt</BookTitle>
  <PubDate><Year>2001</Year><Month>02</Month><Day>30</Day></PubDate></Book></BookDocument></PubmedBookArticle>`;

it.each([
  ['XML', xmlOf([FULL_XML]), 'D2'],
  ['MEDLINE text', FULL_MEDLINE, 'Salt (table)'],
  ['MEDLINE text as Windows saves it', `\uFEFF\r\n${FULL_MEDLINE.replaceAll('\n', '\r\n')}`, 'Salt (table)'],
])('reads every field of %s', async (_, content, chemical) => {
  expect(await read(content, { items: ['authors', 'chemicals', 'keywords'] })).toEqual([
    {
      id: '7',
      label: 'Ca2+ < 5 μM in x & <y>',
      date: '1998-12',
      url: 'https://pubmed.ncbi.nlm.nih.gov/7/',
      members: ['authors:muller ab', 'authors:the salt group', `chemicals:${chemical}`, 'keywords:sea salt'],
    },
  ]);
});

it('reads a book, which has no headings, and sets that were joined end to end', async () => {
  const units = await read(xmlOf([BOOK]) + xmlOf([]) + xmlOf([{ pmid: 9, mesh: ['D1 Salt'] }]));
  expect(units).toMatchObject([
    { id: '8', label: 'On Salt', date: '2001-02', members: [] },
    { id: '9', members: ['mesh:D1'] },
  ]);
});

it('takes a heading as major if a qualifier is starred, even across a wrapped line', async () => {
  const papers = [{ pmid: 1, mesh: ['*D1 Very Long Heading For Wrapping', 'D2 Minor'] }];
  expect(await keysOf(xmlOf(papers), { items: ['major-mesh'] })).toEqual([['D1']]);
  expect(await keysOf(medlineOf(papers), { items: ['major-mesh'] })).toEqual([['Very Long Heading For Wrapping']]);
});

it('reads PubTator, parting composite ids and skipping mentions without one and relations', async () => {
  const mentions = [
    '0\t4\tSalt\tChemical\tMESH:D1',
    '9\t30\tarm and leg pain\tDisease\tD2|D3\tarm pain|leg pain',
    '1\t2\tx\tDisease\t-1',
    'CID\tD1\tD9',
  ];
  const content = `5|t|Salt and arm and leg pain\n5|a|Text | more\n${mentions.map((line) => `5\t${line}\n`).join('')}\n6|t|Nothing\n6|a|\n`;
  expect(await read(content)).toMatchObject([
    { id: '5', label: 'Salt and arm and leg pain', members: ['Chemical:D1', 'Disease:D2', 'Disease:D3'] },
    { id: '6', members: [] },
  ]);
});

it("keeps a variant's id whole", async () => {
  expect(await keysOf('5|t|A53T\n5\t0\t4\tA53T\tProteinMutation\tp|SUB|A|53|T\n')).toEqual([['p|SUB|A|53|T']]);
});

it('reads MEDLINE files that were joined with their byte order marks', async () => {
  expect(await keysOf('\uFEFFPMID- 1\nMH  - A\n\n\uFEFFPMID- 2\nMH  - B\n')).toEqual([['A'], ['B']]);
});

const TWO = xmlOf([{ pmid: 1 }, { pmid: 2 }]);

it.each([
  ['XML cut inside a record', TWO.slice(0, -120), {}, /line 12: the XML is cut off/],
  ['XML cut between records', TWO.replace('</PubmedArticleSet>', ''), {}, /the XML is cut off/],
  [
    'a record that breaks off in the middle',
    xmlOf([articleXml({ pmid: 1 }).slice(0, 90), { pmid: 2 }]),
    {},
    /line 4: this <PubmedArticle> is cut off/,
  ],
  ['an element that is never closed', TWO.replace('</ArticleTitle>', ''), {}, /line 4: <ArticleTitle> is never closed/],
  ['a record with no PMID', TWO.replace('>1</PMID>', '></PMID>'), {}, /line 4: this record has no PMID/],
  [
    'an error in place of records',
    '<?xml version="1.0"?><eFetchResult><ERROR>Bad id</ERROR></eFetchResult>',
    {},
    /error report from PubMed.*"Bad id"/,
  ],
  ['other XML', '<?xml version="1.0"?><feed></feed>', {}, /XML that is not from PubMed/],
  ['a field that the format lacks', TWO, { items: ['cited-authors'] }, /no field "cited-authors".*It has mesh,/],
  ["a table's flag", TWO, { unit: '1' }, /Leave out --unit/],
  ['a stray line in MEDLINE text', 'PMID- 1\nTI  - A\nstray\n', {}, /line 3: "stray" is neither/],
  ["a mention of another paper's", '5|t|A\n5|a|B\n6\t0\t1\tA\tGene\t7\n', {}, /line 3: .*title above it/],
  [
    'records that ran together',
    'PMID- 1\nTI  - A\nSO  - J.PMID- 2\nTI  - B\n',
    {},
    /line 4: this record has a second TI/,
  ],
  ['a list of abstracts', '1. J Salt. 2001;1:1-2.\n\nOn salt, and tea.\n\nPMID: 1\n', {}, /in the format "PubMed"/],
  ['a mixture with a table', [TWO, 'id,item\n1,a\n'], {}, /mix PubMed records with tables/],
])('names the cause for %s', async (_, content, options, message) => {
  await expect(read(content, options)).rejects.toThrow(message);
});
