package classeval;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.Random;
import weka.classifiers.Classifier;
import weka.classifiers.trees.REPTree;
import weka.core.Instances;
import weka.core.Utils;

/** Grows the trees that REPTree grows for a numeric class, without pruning, as WEKA's own objects. */
final class RegressionTrees implements Boosting.Grower {
  private final Class<?> nodeType = Class.forName(REPTree.class.getName() + "$Tree");
  private final Constructor<?> newNode = nodeType.getDeclaredConstructor(REPTree.class);
  private final Field nodeHeader = Fields.open(nodeType, "m_Info");
  private final Field nodeAttribute = Fields.open(nodeType, "m_Attribute");
  private final Field nodePoint = Fields.open(nodeType, "m_SplitPoint");
  private final Field nodeShares = Fields.open(nodeType, "m_Prop");
  private final Field nodeChildren = Fields.open(nodeType, "m_Successors");
  private final Field nodeMean = Fields.open(nodeType, "m_ClassProbs");
  private final Field nodeScatter = Fields.open(nodeType, "m_Distribution");
  private final Field nodeHeldOut = Fields.open(nodeType, "m_HoldOutDist");
  private final Field treeRoot = Fields.open(REPTree.class, "m_Tree");

  private final REPTree options;
  private final RankedRows data;
  private final Instances header;
  /** The attribute in whose order a node's own scatter is added up. */
  private final int firstAttribute;
  /** Every tree has the same seed, and so the same orders at its root. */
  private final int[] shuffled;
  private final int[][] rising;
  /** By row, at the node that is growing. */
  private final double[] weights;
  private final int[] branchOf;

  private Classifier tree;
  private double[] targets;
  private double leastVariance;

  RegressionTrees(REPTree options, Instances rows) throws ReflectiveOperationException {
    newNode.setAccessible(true);
    this.options = options;
    data = new RankedRows(rows);
    header = new Instances(rows, 0);
    firstAttribute = rows.classIndex() == 0 ? 1 : 0;
    shuffled = shuffled(rows.size(), new Random(options.getSeed()));
    rising = new int[rows.numAttributes()][];
    Sorter sorter = new Sorter(rows.size());
    for (int attribute = 0; attribute < rising.length; attribute++) {
      if (attribute != rows.classIndex() && data.isNumeric(attribute)) {
        rising[attribute] = sorter.sorted(data.ranks[attribute], shuffled);
      }
    }
    weights = new double[rows.size()];
    branchOf = new int[rows.size()];
  }

  private static int[] shuffled(int count, Random random) {
    int[] rows = new int[count];
    for (int row = 0; row < count; row++) {
      rows[row] = row;
    }
    for (int last = count - 1; last > 0; last--) {
      int drawn = random.nextInt(last + 1);
      int row = rows[drawn];
      rows[drawn] = rows[last];
      rows[last] = row;
    }
    return rows;
  }

  @Override
  public void grow(Classifier tree, Instances rows, double[] targets, double[] rowWeights) throws Exception {
    this.tree = tree;
    this.targets = targets;
    RegressionNode root = new RegressionNode(shuffled, new double[shuffled.length], rising);
    Moments all = new Moments();
    for (int i = 0; i < shuffled.length; i++) {
      root.weights[i] = rowWeights[shuffled[i]];
      all.add(targets[shuffled[i]], root.weights[i]);
    }
    leastVariance = options.getMinVarianceProp() * (all.scatter() / all.weight);
    treeRoot.set(tree, grow(root, all.weight, all.sum / all.weight, 0));
  }

  private Object grow(RegressionNode node, double weight, double mean, int depth) throws Exception {
    Object grown = newNode.newInstance(tree);
    nodeHeader.set(grown, header);
    nodeHeldOut.set(grown, new double[2]);
    if (node.rows.length == 0) {
      nodeScatter.set(grown, new double[2]);
      return grown;
    }
    for (int i = 0; i < node.rows.length; i++) {
      weights[node.rows[i]] = node.weights[i];
    }
    double scatter = scatterOf(node);
    nodeMean.set(grown, new double[] {mean});
    nodeScatter.set(grown, new double[] {scatter, weight});
    boolean mustStop = weight < 2 * options.getMinNum() || scatter / weight < leastVariance || isDeepest(depth);
    RegressionSplit split = mustStop ? null : choose(node);
    if (split == null) {
      return grown;
    }
    RegressionNode[] parts = divide(node, split, depth);
    Object[] children = (Object[]) Array.newInstance(nodeType, parts.length);
    for (int branch = 0; branch < parts.length; branch++) {
      Moments own = split.branches[branch];
      children[branch] = grow(parts[branch], own.weight, own.meanOr(split.all), depth + 1);
      parts[branch] = null;
    }
    nodeAttribute.setInt(grown, split.attribute);
    nodePoint.setDouble(grown, split.point);
    nodeShares.set(grown, split.shares);
    nodeChildren.set(grown, children);
    return grown;
  }

  private boolean isDeepest(int depth) {
    return options.getMaxDepth() >= 0 && depth >= options.getMaxDepth();
  }

  /** The rows that have the first attribute's value are added first. */
  private double scatterOf(RegressionNode node) {
    int[] order = data.isNumeric(firstAttribute) ? node.rising[firstAttribute] : node.rows;
    int[] rankOf = data.ranks[firstAttribute];
    Moments all = new Moments();
    for (int row : order) {
      if (rankOf[row] >= 0) {
        all.add(targets[row], weights[row]);
      }
    }
    for (int row : order) {
      if (rankOf[row] < 0) {
        all.add(targets[row], weights[row]);
      }
    }
    return all.scatter();
  }

  /** The first split with the highest gain, if it gains and two of its branches have enough weight. */
  private RegressionSplit choose(RegressionNode node) {
    RegressionSplit best = null;
    double highest = 0;
    for (int attribute = 0; attribute < rising.length; attribute++) {
      if (attribute != header.classIndex()) {
        RegressionSplit split = new RegressionSplit(data, attribute, node, targets, weights);
        if (attribute == 0 || split.gain > highest) {
          best = split;
          highest = split.gain;
        }
      }
    }
    if (!Utils.gr(highest, 0)) {
      return null;
    }
    int heavy = 0;
    for (Moments branch : best.branches) {
      heavy += branch.weight >= options.getMinNum() ? 1 : 0;
    }
    return heavy > 1 ? best : null;
  }

  private RegressionNode[] divide(RegressionNode node, RegressionSplit split, int depth) {
    double[] column = data.columns[split.attribute];
    int[] rankOf = data.ranks[split.attribute];
    boolean isNumeric = data.isNumeric(split.attribute);
    for (int row : node.rows) {
      branchOf[row] = isNumeric && rankOf[row] >= 0 ? (column[row] < split.point ? 0 : 1) : rankOf[row];
    }
    return node.divide(branchOf, split.shares, isDeepest(depth + 1) ? firstAttribute : rising.length - 1);
  }
}
