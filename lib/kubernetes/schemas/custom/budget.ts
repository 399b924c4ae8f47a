export class OverBudget extends Error {}

/** Bounds the work on one object, since a definition is untrusted input. The largest object that etcd stores fits. */
export class Budget {
  private left = 1_000_000;

  spend(steps = 1): void {
    if ((this.left -= steps) < 0) throw new OverBudget();
  }
}
