package classeval;

import java.util.ArrayDeque;
import java.util.Random;
import weka.classifiers.trees.RandomForest;
import weka.classifiers.trees.RandomTree;
import weka.core.Instances;
import weka.core.Utils;

/** Grows the trees of a RandomForest with a nominal class, over ranked columns. */
public final class ForestTrainer {
  /** How many attributes a node tries at least. */
  final int tries;

  private final RandomForest forest;
  private final RandomTree options;
  private final Instances training;
  private final RankedRows data;
  private final Bags bags;
  private final Sample sample;
  private final ForestSplits splits;
  private final WaitingRows waitingRows = new WaitingRows();
  private final ArrayDeque<ForestNode> waitingNodes = new ArrayDeque<>();
  /** The attributes, in the order that the draws of this tree have left them. */
  private final int[] pool;

  private Draws random;
  private ForestSplits.Split best;
  private ForestSplits.Split trial;

  ForestTrainer(RandomForest forest, Instances training) throws Exception {
    forest.getCapabilities().testWithFail(training);
    this.forest = forest;
    this.training = training;
    options = (RandomTree) forest.getClassifier();
    data = new RankedRows(training);
    bags = new Bags(data.weights, forest.getBagSizePercent());
    sample = new Sample(data, training.size());
    splits = new ForestSplits(data, sample);
    best = new ForestSplits.Split(data);
    trial = new ForestSplits.Split(data);
    pool = new int[training.numAttributes() - 1];
    int asked = Math.min(options.getKValue(), pool.length);
    tries = asked > 0 ? asked : (int) Utils.log2(pool.length) + 1;
  }

  /**
   * For each rising number of trees, the distributions of the test rows, end to end. Null if a bag
   * has no row with a class. No tree is kept.
   */
  public static double[][] test(RandomForest forest, int[] counts, Instances training, Instances test)
      throws Exception {
    ForestTrainer trainer = new ForestTrainer(forest, training);
    double[][] points = new double[test.size()][];
    for (int point = 0; point < points.length; point++) {
      points[point] = test.get(point).toDoubleArray();
    }
    double[][] votes = new double[points.length][training.numClasses()];
    double[][] distributions = new double[counts.length][];
    Random seeds = new Random(forest.getSeed());
    for (int stage = 0, grown = 0; stage < counts.length; stage++) {
      for (; grown < counts[stage]; grown++) {
        ForestNode root = trainer.growTree(grown, seeds.nextInt());
        if (root == null) {
          return null;
        }
        vote(root, points, votes);
      }
      distributions[stage] = sharesOf(votes, training.numClasses());
    }
    return distributions;
  }

  private static void vote(ForestNode root, double[][] points, double[][] votes) {
    for (int point = 0; point < points.length; point++) {
      Vectors.addMultiple(votes[point], 1, root.distribution(points[point]), votes[point].length);
    }
  }

  private static double[] sharesOf(double[][] votes, int classes) {
    double[] all = new double[votes.length * classes];
    for (int point = 0; point < votes.length; point++) {
      double sum = Utils.sum(votes[point]);
      for (int label = 0; label < classes; label++) {
        all[point * classes + label] = votes[point][label] / (Utils.eq(sum, 0) ? 1 : sum);
      }
    }
    return all;
  }

  /** The tree with this number in the forest, or null if its bag has no row with a class. */
  ForestNode growTree(int number, int seed) {
    ForestNode root = rootOf(bags.draw(new Draws(forest.getSeed() + number)));
    if (root.rows == 0) {
      return null;
    }
    // WEKA mixes the seed with the text of one row of the bag.
    String mixed = RowText.of(training.get(sample.rows[new Draws(seed).nextInt(root.rows)]));
    random = new Draws((long) seed + mixed.hashCode());
    for (int i = 0; i < pool.length; i++) {
      pool[i] = i < training.classIndex() ? i : i + 1;
    }
    if (!mustStop(root)) {
      split(root);
    }
    for (ForestNode node = waitingNodes.poll(); node != null; node = waitingNodes.poll()) {
      if (mustStop(node)) {
        waitingRows.drop(node.rows);
      } else {
        waitingRows.popInto(sample, node.rows);
        split(node);
      }
    }
    return root;
  }

  /** Makes a bag the sample. */
  private ForestNode rootOf(int[] times) {
    double[] weights = new double[data.classes];
    sample.size = 0;
    for (int row = 0; row < times.length; row++) {
      if (data.labels[row] >= 0) {
        // A third of the rows are not in the bag. The next one overwrites those, to spare a branch.
        sample.rows[sample.size] = row;
        sample.weights[sample.size] = times[row];
        sample.size += -times[row] >>> 31;
        weights[data.labels[row]] += times[row];
      }
    }
    return new ForestNode(weights, sample.size, 0, false);
  }

  private boolean mustStop(ForestNode node) {
    double total = 0;
    double largest = node.weights[0];
    for (double weight : node.weights) {
      total += weight;
      largest = Math.max(largest, weight);
    }
    boolean isDeep = options.getMaxDepth() > 0 && node.depth >= options.getMaxDepth();
    return Utils.eq(largest, total) || isDeep || total < 2 * options.getMinNum();
  }

  /** Splits the node whose rows are the sample, if that gains. Its first child is to grow next. */
  private void split(ForestNode node) {
    node.isWhole = node.isWhole || sample.staysWhole();
    splits.enter(node.isWhole);
    choose();
    if (!Utils.gr(best.gain, 0)) {
      return;
    }
    splits.divide(node, best, waitingRows);
    for (int branch = node.children.length - 1; branch >= 0; branch--) {
      if (node.children[branch] != null) {
        waitingNodes.push(node.children[branch]);
      }
    }
  }

  /** Finds the best of K attributes drawn without replacement, and of more until one of them gains. */
  private void choose() {
    for (int tried = 0; tried < pool.length && (tried < tries || !Utils.gr(best.gain, 0)); tried++) {
      int last = pool.length - 1 - tried;
      int drawn = random.nextInt(last + 1);
      int attribute = pool[drawn];
      pool[drawn] = pool[last];
      pool[last] = attribute;
      splits.findBest(attribute, trial);
      if (tried == 0 || trialWins()) {
        ForestSplits.Split beaten = best;
        best = trial;
        trial = beaten;
      }
    }
  }

  private boolean trialWins() {
    if (trial.gain == best.gain) {
      return !options.getBreakTiesRandomly() && trial.attribute < best.attribute;
    }
    return trial.gain > best.gain;
  }
}
