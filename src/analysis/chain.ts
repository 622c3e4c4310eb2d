/** Items in a row, each of which occurs with the next. */
export interface Chain {
  items: number[];
  /** That of its weakest link. */
  strength: number;
}
