/** 0 to `length` - 1. */
export function range(length: number): number[] {
  return [...Array(length).keys()];
}
