/** How far a stage of a long job has come. */
export type Progress = (stage: string, done: number, total: number) => void;

export const NO_PROGRESS: Progress = () => {};
