import { VALUE, type Finding } from "./finding";

const FEW_ENOUGH_TO_SCAN = 16;

/** Removes duplicate findings of one subject. Most subjects have so few that an index would only cost memory. */
export class DistinctFindings {
  private readonly first: Finding[] = [];
  private rest: Set<string> | undefined;

  /** Returns false if the finding is a duplicate. */
  add(finding: Finding): boolean {
    const { rule, path, message, [VALUE]: value } = finding;
    const isSame = (other: Finding) =>
      other.rule === rule && other.path === path && other.message === message && other[VALUE] === value;
    if (this.first.some(isSame)) return false;
    if (this.first.length < FEW_ENOUGH_TO_SCAN) {
      this.first.push(finding);
      return true;
    }
    const key = JSON.stringify([rule, path, message, value]);
    if (this.rest?.has(key)) return false;
    (this.rest ??= new Set()).add(key);
    return true;
  }
}
