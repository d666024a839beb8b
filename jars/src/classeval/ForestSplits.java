package classeval;

import java.util.Arrays;

/** Finds the split that RandomTree makes of one attribute at one node, for a nominal class. */
final class ForestSplits {
  /** A way to split a node. */
  static final class Split {
    int attribute;
    double gain;
    /** For a numeric attribute: the ranks of the values on either side of the cut; -1 without one. */
    int below;
    int above;
    /** The part of a row without a value that each branch gets; null if every row has a value. */
    double[] shares;
    /** At a node whose counts stay whole, only the winner is tallied. */
    final Tally tally;

    Split(RankedRows data) {
      tally = new Tally(data.mostBranches * data.classes);
    }
  }

  private final RankedRows data;
  private final Sample sample;
  private final Histogram histogram;
  private final Sorter sorter;
  private final Tally moving;
  /** The places in the sample of the rows that lack the attribute last tallied. */
  private final int[] lacking;
  /** By place in the sample: the branch that the row takes, or -1 without a value. */
  private final int[] branches;
  /** By branch, from 1: its number of rows, and then the next place for one. */
  private final int[] places;
  private boolean isWhole;
  /** The entropy of a node whose counts stay whole. */
  private double entropy;

  ForestSplits(RankedRows data, Sample sample) {
    int rows = data.labels.length;
    this.data = data;
    this.sample = sample;
    histogram = new Histogram(data, rows);
    sorter = new Sorter(rows);
    moving = new Tally(2 * data.classes);
    lacking = new int[rows];
    branches = new int[rows];
    places = new int[data.mostBranches + 1];
  }

  /** Moves to the node that is now the sample. Unless its counts stay whole, a try reorders it. */
  void enter(boolean isWhole) {
    this.isWhole = isWhole;
    sample.findClasses();
    if (isWhole) {
      histogram.enter(sample);
      entropy = Tally.bits(histogram.uncut, histogram.total);
    }
  }

  void findBest(int attribute, Split split) {
    split.attribute = attribute;
    split.gain = 0;
    split.below = -1;
    split.shares = null;
    if (isWhole && data.isNumeric(attribute)) {
      cutByRank(split);
    } else if (isWhole) {
      split.gain = gainOf(histogram.scoreBranches(attribute));
    } else {
      int missing = data.isNumeric(attribute) ? cutInOrder(split) : countLabels(split);
      if (missing > 0) {
        shareOut(split, missing);
      }
      split.gain = split.tally.entropyBefore() - split.tally.entropyAfter();
    }
  }

  /** Of the cuts with the highest gain, the first. An attribute without a cut gains nothing. */
  private void cutByRank(Split split) {
    if (histogram.scoreCuts(split.attribute) == 0) {
      return;
    }
    double[] purity = histogram.purity;
    split.gain = gainOf(histogram.purest);
    // A cut that is a hair less pure can round to the same gain.
    double nearly = histogram.purest - 1e-9 * histogram.total;
    int best = 0;
    while (purity[best] < nearly || gainOf(purity[best]) < split.gain) {
      best++;
    }
    split.below = histogram.ranks[best];
    split.above = histogram.ranks[best + 1];
  }

  private double gainOf(double purity) {
    return entropy - Tally.bits(purity, histogram.total);
  }

  /**
   * The same for weights that may be fractions: rows cross the cut one by one, as in WEKA. Returns
   * how many lack a value.
   */
  private int cutInOrder(Split split) {
    sorter.sort(data.ranks[split.attribute], sample.rows, sample.size);
    sample.reorder(sorter);
    moving.clear(2, sample.classCount);
    int known = 0;
    for (; known < sample.size && sorter.rankAt(known) != Sorter.MISSING; known++) {
      moving.add(1, sample.slots[known], sample.weights[known]);
    }
    split.tally.copyFrom(moving);
    sweep(split, known);
    for (int i = known; i < sample.size; i++) {
      lacking[i - known] = i;
    }
    return sample.size - known;
  }

  private void sweep(Split split, int known) {
    double before = moving.entropyBefore();
    double highest = Double.NEGATIVE_INFINITY;
    int previous = Integer.MAX_VALUE;
    for (int i = 0; i < known; i++) {
      int rank = sorter.rankAt(i);
      if (previous < rank) {
        double gain = before - moving.entropyAfter();
        if (gain > highest) {
          highest = gain;
          split.below = previous;
          split.above = rank;
          split.tally.copyFrom(moving);
        }
      }
      moving.add(0, sample.slots[i], sample.weights[i]);
      moving.add(1, sample.slots[i], -sample.weights[i]);
      previous = rank;
    }
  }

  /** Tallies the rows that have a label, and returns how many lack one. */
  private int countLabels(Split split) {
    int[] labelOf = data.ranks[split.attribute];
    split.tally.clear(data.branches[split.attribute], sample.classCount);
    int missing = 0;
    for (int i = 0; i < sample.size; i++) {
      int label = labelOf[sample.rows[i]];
      if (label >= 0) {
        split.tally.add(label, sample.slots[i], sample.weights[i]);
      } else {
        lacking[missing++] = i;
      }
    }
    return missing;
  }

  private void shareOut(Split split, int missing) {
    split.shares = split.tally.shares();
    for (int m = 0; m < missing; m++) {
      for (int branch = 0; branch < split.shares.length; branch++) {
        split.tally.add(branch, sample.slots[lacking[m]], split.shares[branch] * sample.weights[lacking[m]]);
      }
    }
  }

  /** Gives a node its split and its children, and stacks their rows with the first child's on top. */
  void divide(ForestNode node, Split split, WaitingRows waiting) {
    node.attribute = split.attribute;
    node.isNumeric = data.isNumeric(split.attribute);
    node.point = split.below < 0 ? Double.NaN : between(data.values[split.attribute], split);
    int count = node.isNumeric ? 2 : data.branches[split.attribute];
    assignBranches(split, count);
    node.shares = split.shares == null ? split.tally.shares() : split.shares;
    node.children = new ForestNode[count];
    for (int branch = count - 1; branch >= 0; branch--) {
      int rows = places[branch + 1] + (node.shares[branch] > 0 ? places[0] : 0);
      places[branch + 1] = waiting.reserve(rows);
      if (rows > 0) {
        double[] weights = split.tally.byClass(branch, sample.classes, data.classes);
        node.children[branch] = new ForestNode(weights, rows, node.depth + 1, isWhole);
      }
    }
    stackRows(node.shares, waiting);
  }

  /** Finds each row's branch, and counts the rows of each branch and those without a value. */
  private void assignBranches(Split split, int count) {
    int[] rankOf = data.ranks[split.attribute];
    boolean isNumeric = data.isNumeric(split.attribute);
    Arrays.fill(places, 0, count + 1, 0);
    if (isWhole) {
      split.tally.clear(count, sample.classCount);
    }
    for (int i = 0; i < sample.size; i++) {
      int rank = rankOf[sample.rows[i]];
      // Sign bits decide, as a processor would guess a comparison wrong half the time.
      int branch = isNumeric ? (split.below - rank) >>> 31 | rank >> 31 : rank;
      branches[i] = branch;
      places[branch + 1]++;
      if (isWhole) {
        split.tally.add(branch, sample.slots[i], sample.weights[i]);
      }
    }
  }

  /** A row without a value goes down every branch. */
  private void stackRows(double[] shares, WaitingRows waiting) {
    for (int i = 0; i < sample.size; i++) {
      if (branches[i] >= 0) {
        waiting.put(places[branches[i] + 1]++, sample.rows[i], sample.weights[i]);
        continue;
      }
      for (int branch = 0; branch < shares.length; branch++) {
        if (shares[branch] > 0) {
          waiting.put(places[branch + 1]++, sample.rows[i], shares[branch] * sample.weights[i]);
        }
      }
    }
  }

  /** Halfway, unless the two values are so close that halfway rounds to the lower. */
  private static double between(double[] values, Split split) {
    double middle = (values[split.below] + values[split.above]) / 2;
    return middle > values[split.below] ? middle : values[split.above];
  }
}
