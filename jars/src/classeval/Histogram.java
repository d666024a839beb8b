package classeval;

import java.util.Arrays;
import weka.core.ContingencyTables;

/**
 * Scores the splits of one attribute at one node, for rows with whole weights and no missing value.
 * Their order cannot matter then, so they are not sorted but counted by rank, and the ranks that
 * occur are read back from a bit set.
 *
 * <p>A split's score is its purity: minus the entropy that it leaves, in nats times weight. The
 * terms are added in WEKA's order, so a gain that is worked out from it is WEKA's to the last bit.
 */
final class Histogram {
  /** With up to so many ranks for each row of the node, it is quicker to look at them all. */
  private static final int DENSE = 2;

  /** For each cut of the last attribute. Cut i lies between the node's values i and i + 1. */
  final double[] purity;
  /** For each cut, the weight below it. */
  final int[] weightBelow;
  /** The ranks that occur in the node, rising. */
  final int[] ranks;
  /** The highest purity of a cut. */
  double purest;
  /** The purity of the node as it is. */
  double uncut;
  /** The weight of the node. */
  int total;

  private final RankedRows data;
  private final double[] nLogN;
  /** By rank, then slot. All zero between two attributes, as are the bit sets. */
  private final int[] cells;
  private final long[] marks;
  /** A bit for each word of marks that is not empty, so that a small node skips the others. */
  private final long[] markedWords;
  /** By rank: 1 if it occurs. Serves in place of the bit sets where most ranks do. */
  private final int[] occurs;
  private final int[] weights;
  private final int[] all;
  private final int[] below;
  private Sample sample;
  private int slots;
  private double[] values;

  Histogram(RankedRows data, int mostWeight) {
    this.data = data;
    nLogN = new double[mostWeight + 1];
    for (int weight = 0; weight <= mostWeight; weight++) {
      nLogN[weight] = ContingencyTables.lnFunc(weight);
    }
    cells = new int[Math.multiplyExact(data.mostValues, data.classes)];
    marks = new long[data.mostValues / 64 + 1];
    markedWords = new long[marks.length / 64 + 1];
    purity = new double[data.mostValues];
    weightBelow = new int[data.mostValues];
    ranks = new int[data.mostValues];
    occurs = new int[data.mostValues];
    weights = new int[data.labels.length];
    all = new int[data.classes];
    below = new int[data.classes];
  }

  /** Moves to a node whose classes have been found. */
  void enter(Sample sample) {
    this.sample = sample;
    slots = sample.classCount;
    Arrays.fill(all, 0);
    for (int i = 0; i < sample.size; i++) {
      weights[i] = (int) sample.weights[i];
      all[sample.slots[i]] += weights[i];
    }
    total = 0;
    uncut = 0;
    for (int count : all) {
      total += count;
      uncut += nLogN[count];
    }
    uncut -= nLogN[total];
  }

  /** The purity with a branch for each value. */
  double scoreBranches(int attribute) {
    int count = fill(attribute);
    double sum = 0;
    for (int i = 0; i < count; i++) {
      int weight = 0;
      for (int slot = 0; slot < slots; slot++) {
        int cell = take(ranks[i], slot);
        sum += nLogN[cell];
        weight += cell;
      }
      sum -= nLogN[weight];
    }
    return sum;
  }

  /** Scores each cut between two neighbouring values, and returns their number. */
  int scoreCuts(int attribute) {
    values = data.values[attribute];
    int count = fill(attribute);
    if (slots == 2) {
      sweepTwoClasses(count);
    } else {
      sweep(count);
    }
    for (int slot = 0; slot < slots; slot++) {
      take(ranks[count - 1], slot);
    }
    return count - 1;
  }

  /** The largest value below a cut of the last attribute. */
  double valueBelow(int cut) {
    return values[ranks[cut]];
  }

  /** The smallest value above a cut of the last attribute. */
  double valueAbove(int cut) {
    return values[ranks[cut + 1]];
  }

  private void sweep(int count) {
    Arrays.fill(below, 0);
    int weight = 0;
    double highest = Double.NEGATIVE_INFINITY;
    for (int i = 0; i < count - 1; i++) {
      double sum = 0;
      for (int slot = 0; slot < slots; slot++) {
        int cell = take(ranks[i], slot);
        below[slot] += cell;
        weight += cell;
        sum += nLogN[below[slot]];
      }
      sum -= nLogN[weight];
      for (int slot = 0; slot < slots; slot++) {
        sum += nLogN[all[slot] - below[slot]];
      }
      purity[i] = sum - nLogN[total - weight];
      weightBelow[i] = weight;
      highest = Math.max(highest, purity[i]);
    }
    purest = highest;
  }

  /** The same without loops over the slots. Most nodes have two classes, whatever the data has. */
  private void sweepTwoClasses(int count) {
    int first = 0;
    int second = 0;
    double highest = Double.NEGATIVE_INFINITY;
    for (int i = 0; i < count - 1; i++) {
      first += take(ranks[i], 0);
      second += take(ranks[i], 1);
      double sum = nLogN[first] + nLogN[second] - nLogN[first + second];
      purity[i] = sum + nLogN[all[0] - first] + nLogN[all[1] - second] - nLogN[total - first - second];
      weightBelow[i] = first + second;
      highest = Math.max(highest, purity[i]);
    }
    purest = highest;
  }

  private int take(int rank, int slot) {
    int cell = rank * slots + slot;
    int count = cells[cell];
    cells[cell] = 0;
    return count;
  }

  /** Counts the node's rows, and returns how many ranks occur. */
  private int fill(int attribute) {
    int possible = data.rankCount(attribute);
    int[] rankOf = data.ranks[attribute];
    return possible <= DENSE * sample.size ? fillDense(rankOf, possible) : fillSparse(rankOf);
  }

  private int fillDense(int[] rankOf, int possible) {
    for (int i = 0; i < sample.size; i++) {
      int rank = rankOf[sample.rows[i]];
      cells[rank * slots + sample.slots[i]] += weights[i];
      occurs[rank] = 1;
    }
    int count = 0;
    for (int rank = 0; rank < possible; rank++) {
      ranks[count] = rank;
      count += occurs[rank];
      occurs[rank] = 0;
    }
    return count;
  }

  private int fillSparse(int[] rankOf) {
    for (int i = 0; i < sample.size; i++) {
      int rank = rankOf[sample.rows[i]];
      cells[rank * slots + sample.slots[i]] += weights[i];
      // Java shifts a long by the count modulo 64.
      marks[rank >> 6] |= 1L << rank;
      markedWords[rank >> 12] |= 1L << (rank >> 6);
    }
    int count = 0;
    for (int group = 0; group < markedWords.length; group++) {
      for (long words = markedWords[group]; words != 0; words &= words - 1) {
        int word = group * 64 + Long.numberOfTrailingZeros(words);
        for (long bits = marks[word]; bits != 0; bits &= bits - 1) {
          ranks[count++] = word * 64 + Long.numberOfTrailingZeros(bits);
        }
        marks[word] = 0;
      }
      markedWords[group] = 0;
    }
    return count;
  }
}
