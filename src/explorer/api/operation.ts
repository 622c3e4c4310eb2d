/** The text of a file in queries/, with the types that `npm run generate` derives from the schema. */
export type Operation<Data, Variables> = string & { types?: { data: Data; variables: Variables } };

/** An operation with its variables, as GraphiQL shows it. */
export interface Question {
  query: string;
  variables: object;
}

export interface Named {
  id: string;
  label: string;
}
