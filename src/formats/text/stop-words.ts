/** Nouns and adjectives of scientific prose in general, which say nothing of a paper's subject. Nouns are singular. */
export const STOP_WORDS: readonly string[] = `
ability absence abstract account action activity addition advance advantage agent aim amount analysis animal answer
application approach area article aspect assessment association attempt attention author average background baseline
basis benefit case category cause change characteristic choice class combination comment comparison component concept
concentration conclusion condition consequence consideration content context contrast contribution control copyright
correlation course criterion data date day decrease degree description design detail determination development
difference difficulty discussion distribution dose duration effect effectiveness efficacy element end error estimate
evaluation event evidence examination example exception experience experiment explanation extent fact factor feature
female field figure finding follow-up form frequency function goal group half hand hour hypothesis impact implication
importance improvement incidence increase index indication individual influence information instance interest
interpretation introduction investigation issue kind knowledge lack letter level limit limitation line literature
majority male man manner material matter mean measure measurement mechanism method methodology minute mode model month
nature need note number objective observation occurrence onset order outcome overview paper parameter part participant
patient pattern people percent percentage period person place point population possibility potential presence
presentation prevalence problem procedure process production profile property proportion purpose quantity question
range rate ratio reason reduction reference regard relation relationship relevance report research respect response
result review role sample score second section series set setting significance site situation size source stage state
status step strategy study subject summary support system table technique term test thing time total treatment trend
trial type understanding unit use usefulness value variable variation variety view volunteer way week woman work year
administration alteration cent demonstration detection dosage fall intensity picture rise severity
al et etc eg ie vs kg mg ml mm cm min ng nm dl sd se sem ci transl
able additional apparent appropriate associated available basic beneficial best better certain clear clinical common
comparable comparative complete considerable consistent current detailed different distinct early effective equal
evident experimental few first following former fourth further general good great greater greatest healthy high higher
highest important increased decreased reduced elevated initial large larger last late later latter least less likely
little long low lower lowest main major many marked maximal maximum minimal minimum minor moderate more most much
multiple necessary new next normal novel numerous only other overall own particular possible preliminary present
previous prior probable recent relative relevant remarkable respective same several severe short significant similar
simple single slight small smaller special specific striking strong subsequent substantial successful such suitable
third typical unknown unusual useful usual variable various
`
  .trim()
  .split(/\s+/);
