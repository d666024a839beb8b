package classeval;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import weka.classifiers.Classifier;
import weka.classifiers.IteratedSingleClassifierEnhancer;
import weka.classifiers.meta.Bagging;
import weka.classifiers.trees.RandomForest;
import weka.classifiers.trees.RandomTree;
import weka.core.Attribute;
import weka.core.DenseInstance;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Utils;

/**
 * Grows the trees of a RandomForest with a nominal class, over ranked columns. WEKA draws each bag,
 * and gets the trees back as its own objects, to predict with, print and save.
 */
public final class ForestTrainer {
  private final Class<?> nodeType = Class.forName(RandomTree.class.getName() + "$Tree");
  private final Constructor<?> newNode = nodeType.getDeclaredConstructor(RandomTree.class);
  private final Field nodeAttribute = Fields.open(nodeType, "m_Attribute");
  private final Field nodePoint = Fields.open(nodeType, "m_SplitPoint");
  private final Field nodeShares = Fields.open(nodeType, "m_Prop");
  private final Field nodeChildren = Fields.open(nodeType, "m_Successors");
  private final Field nodeWeights = Fields.open(nodeType, "m_ClassDistribution");
  private final Field treeRoot = Fields.open(RandomTree.class, "m_Tree");
  private final Field treeHeader = Fields.open(RandomTree.class, "m_Info");

  private final RandomForest forest;
  private final Instances training;
  private final RankedRows data;
  private final ForestSplits splits;
  /** A stand-in for the training rows that holds only their numbers and weights. */
  private final Instances numbers;

  private RandomTree tree;
  private Random random;
  /** The attributes, in the order that the draws of this tree have left them. */
  private int[] pool;

  public ForestTrainer(RandomForest forest, Instances training) throws Exception {
    forest.getCapabilities().testWithFail(training);
    newNode.setAccessible(true);
    this.forest = forest;
    this.training = training;
    data = new RankedRows(training);
    splits = new ForestSplits(data);
    numbers = new Instances("rows", new ArrayList<>(List.of(new Attribute("row"))), training.size());
    for (int row = 0; row < training.size(); row++) {
      numbers.add(new DenseInstance(training.get(row).weight(), new double[] {row}));
    }
  }

  /** Leaves the forest as buildClassifier would. False if a bag has no row with a class. */
  public boolean train() throws Exception {
    Classifier[] trees = new Classifier[forest.getNumIterations()];
    Random seeds = new Random(forest.getSeed());
    for (int i = 0; i < trees.length; i++) {
      Sample bag = bag(new Random(forest.getSeed() + i));
      if (bag.size == 0) {
        return false;
      }
      trees[i] = growTree(bag, seeds.nextInt());
    }
    Fields.open(IteratedSingleClassifierEnhancer.class, "m_Classifiers").set(forest, trees);
    Fields.open(Bagging.class, "m_data").set(forest, new Instances(training, 0));
    Fields.open(Bagging.class, "m_random").set(forest, seeds);
    return true;
  }

  private Sample bag(Random draws) {
    Instances drawn = numbers.resampleWithWeights(draws, null, true, forest.getBagSizePercent());
    Sample bag = new Sample(drawn.size());
    for (Instance number : drawn) {
      int row = (int) number.value(0);
      if (data.labels[row] >= 0) {
        bag.add(row, number.weight());
      }
    }
    return bag;
  }

  private RandomTree growTree(Sample bag, int seed) throws Exception {
    pool = IntStream.range(0, training.numAttributes()).filter(a -> a != training.classIndex()).toArray();
    tree = untrainedTree(seed);
    // WEKA mixes the seed with the text of one row of the bag.
    Instance mixed = training.get(bag.rows[new Random(seed).nextInt(bag.size)]);
    random = new Random((long) seed + mixed.toStringNoWeight().hashCode());
    double[] weights = new double[data.classes];
    for (int i = 0; i < bag.size; i++) {
      weights[data.labels[bag.rows[i]]] += bag.weights[i];
    }
    treeHeader.set(tree, new Instances(training, 0));
    treeRoot.set(tree, grow(bag, weights, 0, false));
    return tree;
  }

  private RandomTree untrainedTree(int seed) {
    RandomTree model = (RandomTree) forest.getClassifier();
    RandomTree fresh = new RandomTree();
    int tries = Math.min(model.getKValue(), pool.length);
    fresh.setKValue(tries > 0 ? tries : (int) Utils.log2(pool.length) + 1);
    fresh.setSeed(seed);
    fresh.setMinNum(model.getMinNum());
    fresh.setMinVarianceProp(model.getMinVarianceProp());
    fresh.setMaxDepth(model.getMaxDepth());
    fresh.setBreakTiesRandomly(model.getBreakTiesRandomly());
    fresh.setDoNotCheckCapabilities(model.getDoNotCheckCapabilities());
    fresh.setNumDecimalPlaces(model.getNumDecimalPlaces());
    fresh.setBatchSize(model.getBatchSize());
    return fresh;
  }

  private Object grow(Sample sample, double[] weights, int depth, boolean isParentWhole) throws Exception {
    Object node = newNode.newInstance(tree);
    if (sample.size == 0) {
      return node;
    }
    if (mustStop(weights, depth)) {
      nodeWeights.set(node, weights);
      return node;
    }
    boolean isWhole = isParentWhole || sample.staysWhole(data);
    splits.enter(sample, isWhole);
    ForestSplits.Split split = choose();
    if (!Utils.gr(split.gain, 0)) {
      nodeWeights.set(node, weights);
      return node;
    }
    double[][] branchWeights = splits.settle(split);
    Sample[] parts = splits.divide(split);
    Object[] children = (Object[]) Array.newInstance(nodeType, parts.length);
    for (int branch = 0; branch < parts.length; branch++) {
      children[branch] = grow(parts[branch], branchWeights[branch], depth + 1, isWhole);
      parts[branch] = null;
      // A node keeps its own weights only to answer for a child that has none.
      if (nodeWeights.get(children[branch]) == null) {
        nodeWeights.set(node, weights);
      }
    }
    nodeAttribute.setInt(node, split.attribute);
    nodePoint.setDouble(node, split.point);
    nodeShares.set(node, split.shares);
    nodeChildren.set(node, children);
    return node;
  }

  private boolean mustStop(double[] weights, int depth) {
    double total = Utils.sum(weights);
    boolean isPure = Utils.eq(weights[Utils.maxIndex(weights)], total);
    boolean isDeep = tree.getMaxDepth() > 0 && depth >= tree.getMaxDepth();
    return isPure || isDeep || total < 2 * tree.getMinNum();
  }

  /** The best of K attributes drawn without replacement, and of more until one of them gains. */
  private ForestSplits.Split choose() {
    ForestSplits.Split best = null;
    for (int tried = 0; tried < pool.length; tried++) {
      if (tried >= tree.getKValue() && Utils.gr(best.gain, 0)) {
        break;
      }
      int last = pool.length - 1 - tried;
      int drawn = random.nextInt(last + 1);
      int attribute = pool[drawn];
      pool[drawn] = pool[last];
      pool[last] = attribute;
      ForestSplits.Split split = splits.best(attribute);
      if (best == null || beats(split, best)) {
        best = split;
      }
    }
    return best;
  }

  private boolean beats(ForestSplits.Split split, ForestSplits.Split best) {
    if (split.gain == best.gain) {
      return !tree.getBreakTiesRandomly() && split.attribute < best.attribute;
    }
    return split.gain > best.gain;
  }
}
