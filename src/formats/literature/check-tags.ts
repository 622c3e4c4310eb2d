/** Headings that indexers add as a matter of routine. Nothing in a record marks them, so they are known by name. */
export const CHECK_TAGS: ReadonlySet<string> = new Set([
  ...['Humans', 'Animals', 'Female', 'Male', 'Pregnancy'],
  ...['Infant, Newborn', 'Infant', 'Child, Preschool', 'Child', 'Adolescent', 'Young Adult', 'Adult'],
  ...['Middle Aged', 'Aged', 'Aged, 80 and over'],
  ...['Cats', 'Cattle', 'Chick Embryo', 'Cricetinae', 'Dogs', 'Guinea Pigs', 'Mice', 'Rabbits', 'Rats'],
  ...['History, Ancient', 'History, Medieval'],
  ...['15th', '16th', '17th', '18th', '19th', '20th', '21st'].map((century) => `History, ${century} Century`),
]);
