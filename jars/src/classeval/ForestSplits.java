package classeval;

/** Finds the split that RandomTree makes of one attribute at one node, for a nominal class. */
final class ForestSplits {
  /** A way to split a node. */
  static final class Split {
    int attribute;
    double gain;
    /** Smaller values of a numeric attribute take the first branch. */
    double point = Double.NaN;
    /** The part of a row without a value that each branch gets. */
    double[] shares;
    /** Null until it is needed, where it can be counted later. */
    Tally tally;
  }

  private final RankedRows data;
  private final Histogram histogram;
  private Sample sample;
  private boolean isWhole;
  /** The entropy of a node whose counts stay whole. */
  private double entropy;

  ForestSplits(RankedRows data) {
    this.data = data;
    histogram = new Histogram(data, data.labels.length);
  }

  /** Moves to a node. Unless its counts stay whole, trying an attribute reorders its rows. */
  void enter(Sample sample, boolean isWhole) {
    this.sample = sample;
    this.isWhole = isWhole;
    sample.findClasses(data);
    if (isWhole) {
      histogram.enter(sample);
      entropy = Tally.bits(histogram.uncut, histogram.total);
    }
  }

  Split best(int attribute) {
    Split split = new Split();
    split.attribute = attribute;
    if (isWhole && data.isNumeric(attribute)) {
      cutByRank(split);
    } else if (isWhole) {
      split.gain = gainOf(histogram.scoreBranches(attribute));
    } else {
      int known = data.isNumeric(attribute) ? cutInOrder(split) : count(split);
      if (known < sample.size) {
        shareOutMissing(split);
      }
      split.gain = split.tally.entropyBefore() - split.tally.entropyAfter();
    }
    return split;
  }

  /** Settles the split's shares, and returns the weight of each class in each branch. */
  double[][] settle(Split split) {
    if (split.tally == null) {
      count(split);
    }
    if (split.shares == null) {
      split.shares = split.tally.shares();
    }
    double[][] weights = new double[split.shares.length][];
    for (int branch = 0; branch < weights.length; branch++) {
      weights[branch] = split.tally.byClass(branch, sample.classes, data.classes);
    }
    return weights;
  }

  /** The rows of each branch of a settled split. A row without a value goes down every one. */
  Sample[] divide(Split split) {
    double[] column = data.columns[split.attribute];
    int[] sizes = new int[split.shares.length];
    int missing = 0;
    for (int i = 0; i < sample.size; i++) {
      double value = column[sample.rows[i]];
      if (Double.isNaN(value)) {
        missing++;
      } else {
        sizes[branchOf(split, value)]++;
      }
    }
    Sample[] parts = new Sample[sizes.length];
    for (int branch = 0; branch < parts.length; branch++) {
      parts[branch] = new Sample(split.shares[branch] > 0 ? sizes[branch] + missing : sizes[branch]);
    }
    for (int i = 0; i < sample.size; i++) {
      double value = column[sample.rows[i]];
      if (!Double.isNaN(value)) {
        parts[branchOf(split, value)].add(sample.rows[i], sample.weights[i]);
        continue;
      }
      for (int branch = 0; branch < parts.length; branch++) {
        if (split.shares[branch] > 0) {
          parts[branch].add(sample.rows[i], split.shares[branch] * sample.weights[i]);
        }
      }
    }
    return parts;
  }

  private static int branchOf(Split split, double value) {
    if (Double.isNaN(split.point)) {
      return (int) value;
    }
    return value < split.point ? 0 : 1;
  }

  /** Tallies the rows that have a value, and returns their number. */
  private int count(Split split) {
    double[] column = data.columns[split.attribute];
    int branches = data.isNumeric(split.attribute) ? 2 : data.branches[split.attribute];
    split.tally = new Tally(branches, sample.classes.length);
    int known = 0;
    for (int i = 0; i < sample.size; i++) {
      double value = column[sample.rows[i]];
      if (!Double.isNaN(value)) {
        split.tally.add(branchOf(split, value), sample.slots[i], sample.weights[i]);
        known++;
      }
    }
    return known;
  }

  /** Of the cuts with the highest gain, the first. An attribute without a cut gains nothing. */
  private void cutByRank(Split split) {
    int count = histogram.scoreCuts(split.attribute);
    if (count == 0) {
      return;
    }
    double[] purity = histogram.purity;
    double purest = purity[0];
    for (int cut = 1; cut < count; cut++) {
      purest = Math.max(purest, purity[cut]);
    }
    split.gain = gainOf(purest);
    // A cut that is a hair less pure can round to the same gain.
    double nearly = purest - 1e-9 * histogram.total;
    int best = 0;
    while (purity[best] < nearly || gainOf(purity[best]) < split.gain) {
      best++;
    }
    split.point = between(histogram.valueBelow(best), histogram.valueAbove(best));
  }

  private double gainOf(double purity) {
    return entropy - Tally.bits(purity, histogram.total);
  }

  /**
   * The same for weights that may be fractions: rows cross the cut one by one, as in WEKA. Returns
   * how many have a value.
   */
  private int cutInOrder(Split split) {
    double[] column = data.columns[split.attribute];
    sample.sortBy(column);
    Tally moving = new Tally(2, sample.classes.length);
    int known = 0;
    for (; known < sample.size && !Double.isNaN(column[sample.rows[known]]); known++) {
      moving.add(1, sample.slots[known], sample.weights[known]);
    }
    split.tally = new Tally(2, sample.classes.length);
    split.tally.copyFrom(moving);
    double before = moving.entropyBefore();
    double highest = Double.NEGATIVE_INFINITY;
    double previous = Double.POSITIVE_INFINITY;
    for (int i = 0; i < known; i++) {
      double value = column[sample.rows[i]];
      if (previous < value) {
        double gain = before - moving.entropyAfter();
        if (gain > highest) {
          highest = gain;
          split.point = between(previous, value);
          split.tally.copyFrom(moving);
        }
      }
      moving.add(0, sample.slots[i], sample.weights[i]);
      moving.add(1, sample.slots[i], -sample.weights[i]);
      previous = value;
    }
    return known;
  }

  private void shareOutMissing(Split split) {
    double[] column = data.columns[split.attribute];
    split.shares = split.tally.shares();
    for (int i = 0; i < sample.size; i++) {
      if (Double.isNaN(column[sample.rows[i]])) {
        for (int branch = 0; branch < split.shares.length; branch++) {
          split.tally.add(branch, sample.slots[i], split.shares[branch] * sample.weights[i]);
        }
      }
    }
  }

  /** Halfway, unless the two are so close that halfway rounds to the lower. */
  private static double between(double low, double high) {
    double middle = (low + high) / 2;
    return middle > low ? middle : high;
  }
}
