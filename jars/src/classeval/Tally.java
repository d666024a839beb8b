package classeval;

import java.util.Arrays;
import weka.core.ContingencyTables;
import weka.core.Utils;

/**
 * The weight of each class in each branch of a split. Weights may be fractions, so every sum keeps
 * the order that it has in RandomTree. Only the classes of the node have a slot.
 */
final class Tally {
  private final double[] counts;
  private int branches;
  private int slots;

  Tally(int capacity) {
    counts = new double[capacity];
  }

  void clear(int branches, int slots) {
    this.branches = branches;
    this.slots = slots;
    Arrays.fill(counts, 0, branches * slots, 0);
  }

  void add(int branch, int slot, double weight) {
    counts[branch * slots + slot] += weight;
  }

  void copyFrom(Tally other) {
    branches = other.branches;
    slots = other.slots;
    System.arraycopy(other.counts, 0, counts, 0, branches * slots);
  }

  /** The part of the weight that is in each branch; equal parts if there is next to none. */
  double[] shares() {
    double[] shares = new double[branches];
    double total = 0;
    for (int branch = 0; branch < branches; branch++) {
      for (int slot = 0; slot < slots; slot++) {
        shares[branch] += counts[branch * slots + slot];
      }
      total += shares[branch];
    }
    for (int branch = 0; branch < branches; branch++) {
      shares[branch] = Utils.eq(total, 0) ? 1.0 / branches : shares[branch] / total;
    }
    return shares;
  }

  /** One branch's weights, by class. */
  double[] byClass(int branch, int[] classOfSlot, int classes) {
    double[] weights = new double[classes];
    for (int slot = 0; slot < slots; slot++) {
      weights[classOfSlot[slot]] = counts[branch * slots + slot];
    }
    return weights;
  }

  /** The entropy of the class, in bits, with the branches taken together. */
  double entropyBefore() {
    double purity = 0;
    double total = 0;
    for (int slot = 0; slot < slots; slot++) {
      double ofClass = 0;
      for (int branch = 0; branch < branches; branch++) {
        ofClass += counts[branch * slots + slot];
      }
      purity += ContingencyTables.lnFunc(ofClass);
      total += ofClass;
    }
    return bits(purity - ContingencyTables.lnFunc(total), total);
  }

  /** The entropy of the class, in bits, once the branch is known. */
  double entropyAfter() {
    double purity = 0;
    double total = 0;
    for (int branch = 0; branch < branches; branch++) {
      double ofBranch = 0;
      for (int cell = branch * slots; cell < (branch + 1) * slots; cell++) {
        purity += ContingencyTables.lnFunc(counts[cell]);
        ofBranch += counts[cell];
      }
      purity -= ContingencyTables.lnFunc(ofBranch);
      total += ofBranch;
    }
    return bits(purity, total);
  }

  /** The entropy that a purity stands for; see {@link Histogram}. */
  static double bits(double purity, double total) {
    return Utils.eq(total, 0) ? 0 : -purity / (total * ContingencyTables.log2);
  }
}
