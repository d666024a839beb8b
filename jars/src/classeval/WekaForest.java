package classeval;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.Random;
import weka.classifiers.Classifier;
import weka.classifiers.IteratedSingleClassifierEnhancer;
import weka.classifiers.meta.Bagging;
import weka.classifiers.trees.RandomForest;
import weka.classifiers.trees.RandomTree;
import weka.core.Instances;

/** Gives a RandomForest the trees of a {@link ForestTrainer}, as WEKA's own objects. */
public final class WekaForest {
  private final Class<?> nodeType = Class.forName(RandomTree.class.getName() + "$Tree");
  private final Constructor<?> newNode = nodeType.getDeclaredConstructor(RandomTree.class);
  private final Field nodeAttribute = Fields.open(nodeType, "m_Attribute");
  private final Field nodePoint = Fields.open(nodeType, "m_SplitPoint");
  private final Field nodeShares = Fields.open(nodeType, "m_Prop");
  private final Field nodeChildren = Fields.open(nodeType, "m_Successors");
  private final Field nodeWeights = Fields.open(nodeType, "m_ClassDistribution");
  private final Field treeRoot = Fields.open(RandomTree.class, "m_Tree");
  private final Field treeHeader = Fields.open(RandomTree.class, "m_Info");

  private WekaForest() throws ReflectiveOperationException {
    newNode.setAccessible(true);
  }

  /** Leaves the forest as buildClassifier would. False if a bag has no row with a class. */
  public static boolean train(RandomForest forest, Instances training) throws Exception {
    ForestTrainer trainer = new ForestTrainer(forest, training);
    WekaForest maker = new WekaForest();
    Classifier[] trees = new Classifier[forest.getNumIterations()];
    Random seeds = new Random(forest.getSeed());
    for (int i = 0; i < trees.length; i++) {
      int seed = seeds.nextInt();
      ForestNode root = trainer.growTree(i, seed);
      if (root == null) {
        return false;
      }
      RandomTree tree = untrainedLike((RandomTree) forest.getClassifier(), trainer.tries, seed);
      maker.treeHeader.set(tree, new Instances(training, 0));
      maker.treeRoot.set(tree, maker.copy(root, tree));
      trees[i] = tree;
    }
    Fields.open(IteratedSingleClassifierEnhancer.class, "m_Classifiers").set(forest, trees);
    Fields.open(Bagging.class, "m_data").set(forest, new Instances(training, 0));
    Fields.open(Bagging.class, "m_random").set(forest, seeds);
    return true;
  }

  private static RandomTree untrainedLike(RandomTree model, int tries, int seed) {
    RandomTree fresh = new RandomTree();
    fresh.setKValue(tries);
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

  private Object copy(ForestNode node, RandomTree tree) throws ReflectiveOperationException {
    Object copy = newNode.newInstance(tree);
    if (node == null) {
      return copy;
    }
    if (node.children == null) {
      nodeWeights.set(copy, node.weights);
      return copy;
    }
    Object[] children = (Object[]) Array.newInstance(nodeType, node.children.length);
    for (int branch = 0; branch < children.length; branch++) {
      children[branch] = copy(node.children[branch], tree);
      // A node keeps its own weights only to answer for a child that has none.
      if (nodeWeights.get(children[branch]) == null) {
        nodeWeights.set(copy, node.weights);
      }
    }
    nodeAttribute.setInt(copy, node.attribute);
    nodePoint.setDouble(copy, node.point);
    nodeShares.set(copy, node.shares);
    nodeChildren.set(copy, children);
    return copy;
  }
}
