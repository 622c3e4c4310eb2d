import { expect, it } from 'vitest';
import { xmlOf } from '../support/pubmed-files.ts';
import { read } from '../support/read.ts';
import { file } from '../support/scratch.ts';

const termsOf = async (title, options) =>
  (await read(`id\ttitle\n1\t${title}\n`, { unit: 'id', text: ['title'], ...options }))[0].members;

it.each([
  [
    'Co-occurrence analysis as a framework for data mining',
    ['phrase:co-occurrence analysis', 'word:framework', 'phrase:data mining'],
  ],
  ['Effects of Fish Oils on the Arteries of Mice', ['phrase:fish oil', 'word:artery', 'word:mouse']],
  ['The results showed significant changes in both groups', []],
  ['Whole blood viscosity in diabetes', ['phrase:whole blood viscosity', 'phrase:blood viscosity', 'word:diabetes']],
  [
    "Vitamin E in Raynaud's disease, in the thromboses and in stress",
    ['phrase:vitamin e', 'phrase:raynaud disease', 'word:thrombosis', 'word:stress'],
  ],
  ['Multiple sclerosis and T cells', ['phrase:multiple sclerosis', 'word:sclerosis', 'phrase:t cell']],
  ['Vitamin A in type 2 diabetes', ['phrase:vitamin a', 'phrase:type 2 diabetes']],
  ['Low density lipoproteins', ['phrase:low density lipoprotein', 'phrase:density lipoprotein']],
  ['NULL', []],
])('takes the nouns and noun phrases of %j', async (title, terms) => {
  expect(await termsOf(title)).toEqual(terms);
});

it.each([
  ['headaches', 'headache'],
  ['calories', 'calorie'],
  ['branches', 'branch'],
  ['thromboxanes', 'thromboxane'],
  ['lenses', 'lens'],
  ['cortices', 'cortex'],
  ['NSAIDs', 'nsaid'],
  ['bacteria', 'bacterium'],
  ['mumps', 'mumps'],
  ['AIDS', 'aids'],
  ['kinetics', 'kinetics'],
])('folds %s to %s', async (plural, singular) => {
  expect(await termsOf(`The role of the ${plural}`)).toEqual([`word:${singular}`]);
});

it("replaces the stop list with the user's", async () => {
  const stopWords = file('# Too common here\nFish oils\nmice\n');
  expect(await termsOf('Effects of fish oil on the arteries of mice', { stopWords })).toEqual([
    'word:effect',
    'word:artery',
  ]);
});

it('takes them from titles and abstracts, beside any fields', async () => {
  const content = xmlOf([{ pmid: 1, title: 'On salt', abstract: 'It raises the blood pressure.', mesh: ['D1 Salt'] }]);
  expect((await read(content, { text: ['title', 'abstract'], items: ['mesh'] }))[0].members).toEqual([
    'mesh:D1',
    'word:salt',
    'phrase:blood pressure',
  ]);
});
